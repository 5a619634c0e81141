import json
import re
import shutil
from xml.etree import ElementTree

import pytest
from samples import ANSWER, HALVE, HALVE_RIGHT, HALVE_WRONG, INPUT, ROOT, contents, halve_workspace, write

from judge.files import checksum

RUN = ("run", "solutions/halve/accepted/right.py")


@pytest.fixture
def suite(tmp_path):
    """A suite as the first release stored it. It must never be regenerated: later releases must open it."""
    halve_workspace(tmp_path)
    return shutil.copytree(ROOT / "tests/core/format-1", tmp_path / "cases/halve")


def rewrite(suite, name, text):
    """Change a file and its checksum together, as a faulty generator would."""
    manifest = suite / "manifest.json"
    manifest.write_text(manifest.read_text().replace(checksum((suite / name).read_text()), checksum(text)))
    (suite / name).write_text(text)


def test_a_format_1_suite_holds_also_after_a_checkout_with_crlf(judge, suite, tmp_path):
    write(suite, {name: text.replace(b"\n", b"\r\n") for name, text in contents(suite).items()})
    assert "1 right solution passes and 1 wrong one fails" in judge("verify", "--json", "v.json").stdout
    (problem,) = json.loads((tmp_path / "v.json").read_text())["problems"]
    assert {check["name"] for check in problem["checks"]} >= {"sample-1", "random-2", "tie", "even.py"}
    assert "edited" not in judge("gen", "--family", "random").stdout


@pytest.mark.parametrize(
    "damage",
    [
        lambda suite: (suite / "random-1.ans").write_text("0.00\n"),
        lambda suite: (suite / "random-1.in").write_text(""),
        lambda suite: (suite / "random-1.ans").unlink(),
    ],
)
def test_a_damaged_case_is_never_a_verdict(judge, suite, damage):
    damage(suite)
    run = judge(*RUN, status=3)
    assert "random-1" in run.stderr
    assert "AC" not in run.stdout
    assert "failed: case random-1" in judge("verify", status=1).stdout


@pytest.mark.parametrize(
    "text", ["", "[]", '{"format": 2}', '{"format": 1, "families": {}, "cases": [7]}', "[" * 10**5], ids=len
)
def test_a_damaged_manifest_is_a_fault_of_the_stored_data(judge, suite, text):
    (suite / "manifest.json").write_text(text)
    before = contents(suite)
    for command in (RUN, ["gen"]):
        assert "manifest.json is damaged" in judge(*command, status=3).stderr
    assert contents(suite) == before


def test_a_suite_that_names_its_generator_holds(judge, tmp_path):
    halve_workspace(tmp_path)
    shutil.copytree(ROOT / "tests/core/format-1-with-generator", tmp_path / "cases/halve")
    assert "1 right solution passes and 1 wrong one fails" in judge("verify").stdout
    judge(*RUN)


def test_another_versions_inputs_are_checked_by_validity_and_answer_alone(judge, suite):
    rewrite(suite, "random-1.in", "1\n1\n")
    rewrite(suite, "random-1.ans", "0.50\n")
    manifest = suite / "manifest.json"
    manifest.write_text(manifest.read_text().replace('"advisory": {}', '"advisory": {"float64": "once"}'))
    assert "Another version of the generator made 3 inputs" in judge("verify").stdout
    # Renewing one family leaves the others with their own version.
    judge("gen", "--family", "sample")
    assert "Another version of the generator made 2 inputs" in judge("verify").stdout
    rewrite(suite, "random-1.ans", "0.51\n")
    assert "random-1: the answer has drifted" in judge("verify", status=1).stdout


def test_a_suite_outlives_a_release_with_other_radii_and_another_reference(judge, tmp_path):
    judge("gen", "rope", "--family", "near-ties", "--family", "smallest")
    (tmp_path / "solutions/rope/accepted").mkdir(parents=True)
    (tmp_path / "solutions/rope/wrong").mkdir()
    assert "Another version" not in judge("verify").stdout
    changes = {
        "judge/numerics/precisions.py": ("CLEARANCE = 100", "CLEARANCE = 50"),
        "references/rope.py": ('Int("n", 1, 64)', 'Int("n", 0, 64)'),
    }
    for number, (name, change) in enumerate(changes.items()):
        release = tmp_path / f"release-{number}"
        for part in ("judge", "references", "generators"):
            shutil.copytree(ROOT / part, release / part)
        write(release, {name: (ROOT / name).read_text().replace(*change)})
        assert "Another version" in judge("verify", env={"PYTHONPATH": str(release)}).stdout


def test_a_manifest_that_lacks_an_advisory_mark_blames_nobody(judge, tmp_path):
    judge("gen", "rmsnorm", "--family", "zero-over-zero")
    manifest = tmp_path / "cases/rmsnorm/manifest.json"
    manifest.write_text(re.sub(r'"advisory": \{.*?\}', '"advisory": {}', manifest.read_text()))
    write(tmp_path, {"crash.py": "1 / 0"})
    assert "does not count" in judge("run", "crash.py", "-p", "rmsnorm", status=2).stdout


def test_verify_names_what_drifted(judge, suite, tmp_path):
    judge("gen", "--family", "random", "--count", 2)
    rewrite(suite, "sample-1.ans", "0.50 -1.51\n")
    rewrite(suite, "random-1.in", "1\n1\n")
    rewrite(suite, "random-1.ans", "0.50\n")
    rewrite(suite, "random-2.in", "1\n101\n")
    shown = judge("verify", "--junit", "v.xml", status=1).stdout
    assert "sample-1: the answer has drifted at line 1, y[1]" in shown
    assert "random-1: the family random no longer gives this input for seed 0" in shown
    assert "random-2: the input is not valid" in shown
    assert len(ElementTree.parse(tmp_path / "v.xml").findall(".//failure")) == 3


def test_a_changed_formula_is_not_blamed_on_a_solution(judge, suite, tmp_path):
    write(tmp_path, {"references/halve.py": HALVE + "# A comment changes no answer.\n"})
    judge(*RUN)
    write(tmp_path, {"references/halve.py": HALVE.replace("/ 2", "/ 4")})
    assert "judge gen halve" in judge(*RUN, status=3).stderr


def test_solutions_must_be_what_their_folder_says(judge, suite, tmp_path):
    files = {"accepted/bad.py": HALVE_WRONG, "wrong/good.py": HALVE_RIGHT, "wrong/broken.py": "def"}
    write(tmp_path / "solutions/halve", files)
    shown = judge("verify", status=1).stdout
    assert "accepted bad.py: WA on tie" in shown
    assert "wrong good.py: it passes every case" in shown
    assert "wrong broken.py: it does not build" in shown


def test_a_missing_toolchain_is_skipped_aloud(judge, suite, tmp_path):
    write(tmp_path, {"solutions/halve/accepted/other.go": "package main"})
    write(tmp_path, {"judge.toml": '[languages.go]\nbuild = ["no-such-go", "{source}"]\n'})
    assert "skipped: accepted other.go" in judge("verify").stdout


def test_no_cases_is_never_a_pass(judge, tmp_path):
    (tmp_path / "empty").mkdir()
    for arguments in (["verify", "--cases", "empty"], ["verify", "rmsnorm", "--cases", "empty"]):
        assert "no cases" in judge(*arguments, status=2).stderr
    halve_workspace(tmp_path)
    assert "judge gen halve" in judge("verify", status=2).stderr


def test_verify_says_which_answers_of_a_bare_folder_are_wrong(judge, tmp_path):
    write(
        tmp_path / "bare",
        {"a.in": INPUT, "a.out": ANSWER, "deep/b.in": INPUT, "deep/b.ans": ANSWER.replace("2.48", "2.49")},
    )
    shown = judge("verify", "rmsnorm", "--cases", "bare", status=1).stdout
    assert shown.count("failed:") == 1
    assert "deep/b.in is wrong at line 1, rms" in shown


def test_local_cases_of_a_built_in_problem_are_guarded_too(judge, suite, tmp_path):
    judge("gen", "rmsnorm", "--family", "sample")
    write(tmp_path, {"cases/rmsnorm/sample-1.ans": ""})
    shown = judge("verify", status=1).stdout
    assert "FAILED rmsnorm" in shown
    assert "softmax" not in shown


def test_a_suite_that_a_release_made_from_a_generator_opens_whole(judge, tmp_path):
    shutil.copytree(ROOT / "tests/core/format-1-from-program", tmp_path, dirs_exist_ok=True)
    right = (tmp_path / "references/power/brute.py").read_text()
    write(tmp_path, {"right.py": right, "wrong.py": right.replace("len(xs)", "(len(xs) + 1)")})
    stored = len(list((tmp_path / "cases/power").glob("*.in")))
    assert f"{stored} cases from cases/power hold" in judge("verify").stdout
    assert f"{stored} cases" in judge("run", "right.py", "-p", "power").stdout
    judge("run", "wrong.py", "-p", "power", "-x", status=1)
