import json
from xml.etree import ElementTree

import pytest
from samples import ECHO, INPUT, ONE, RIGHT, halve_workspace, said, write

import judge as api
from judge.execution import load_languages
from judge.grading.solution_files import find_solutions

RUN = ("run", "echo.py", "--cases")


def test_linked_folders_of_cases_count_and_loops_end(judge, tmp_path):
    write(
        tmp_path, ONE | {"elsewhere/b.in": "1", "elsewhere/b.ans": "2", "stray/c.in": "", "stray/c.ans": ""}
    )
    for link, target in {"one/secret": "../elsewhere", "one/up": "..", "elsewhere/back": "../one"}.items():
        (tmp_path / link).symlink_to(target)
    shown = judge(*RUN, "one", status=1).stdout
    assert "1 of 2 cases failed" in shown
    assert "secret/b" in shown


def test_a_link_that_leads_nowhere_may_have_held_cases(judge, tmp_path):
    write(tmp_path, ONE)
    (tmp_path / "one/notes.md").symlink_to("gone")
    judge(*RUN, "one")
    (tmp_path / "one/secret").symlink_to("gone")
    assert "one/secret" in judge(*RUN, "one", status=2).stderr


def test_an_unreadable_folder_is_named(judge, tmp_path, unprivileged):
    write(
        tmp_path, ONE | {"class/a.py": ECHO, "class/closed/b.py": "", "class/c.py": ECHO, "one/more/b.in": ""}
    )
    for name in ("class/closed", "class/c.py"):
        (tmp_path / name).chmod(0)
    done = judge("run", "class", "--cases", "one", status=2, prefix=unprivileged)
    assert "AC  class/a.py" in done.stdout
    assert "Not graded: class/closed: Permission denied" in done.stderr
    assert "Not graded: class/c.py" in done.stderr
    (tmp_path / "one/more").chmod(0)
    assert "one/more" in judge(*RUN, "one", status=2, prefix=unprivileged).stderr


def test_a_batch_names_what_it_does_not_grade(judge, tmp_path):
    others = {
        "b.cs": "",
        "c.py.txt": "",
        "notes.md": "",
        "1.in": "",
        "part.py": "",
        "a.py": "import part\n" + ECHO,
    }
    write(tmp_path, ONE | {f"class/{name}": text for name, text in others.items()} | {"far/d.py": ECHO})
    (tmp_path / "class/linked").symlink_to("../far")
    shown = judge("run", "class", "--cases", "one").stdout
    assert "2 solutions: 2 AC" in shown
    assert "Not graded: class/b.cs, class/c.py.txt: no language" in shown
    assert "Not graded: class/part.py: it is a module of class/a.py" in shown
    assert "notes.md" not in shown


def test_a_missing_toolchain_spares_the_rest_of_a_batch(judge, tmp_path):
    settings = '[languages.go]\nbuild = ["no-such-go", "{source}"]\n'
    write(tmp_path, ONE | {"class/a.py": ECHO, "class/b.go": "", "class/c.go": "", "judge.toml": settings})
    reports = ("--json", "r.json", "--junit", "r.xml", "--html", "r.html")
    done = judge("run", "class", "--cases", "one", *reports, status=2)
    assert "AC  class/a.py" in done.stdout
    assert "class/b.go, class/c.go: no-such-go was not found" in done.stderr
    report = json.loads((tmp_path / "r.json").read_text())
    assert [each["verdict"] for each in report["solutions"]] == ["AC"]
    assert [(each["path"], each["error"]) for each in report["not_graded"]] == [
        ("class/b.go", True),
        ("class/c.go", True),
    ]
    assert len(ElementTree.parse(tmp_path / "r.xml").findall(".//error")) == 2
    assert "class/b.go" in (tmp_path / "r.html").read_text()
    assert "class/b.go" in judge("run", "class/b.go", "--cases", "one", status=2).stderr


@pytest.mark.parametrize("name", ["b.ans", "b.inp.out", "deep/er/manifest.json", "input.txt"])
def test_a_file_that_belongs_to_no_case_is_named(judge, tmp_path, name):
    write(tmp_path, ONE | {f"one/{name}": "1"})
    assert f"one/{name}".removesuffix("/manifest.json") in judge(*RUN, "one").stdout.partition("left out")[2]


def test_verify_names_the_solutions_and_suites_that_it_passes_over(judge, tmp_path):
    halve_workspace(tmp_path)
    judge("gen", "--family", "sample", "--family", "exact-ties")
    kept = ("solutions/halve/accepted/b.cs", "solutions/halve/wrong/old/c.py", "solutions/halv/accepted/d.py")
    write(tmp_path, dict.fromkeys((*kept, "solutions/halve/tle/e.py"), ""))
    write(tmp_path, {"solutions/halve/wrong/f.py": "import absent_package", "generators/Halve.py": "@family"})
    shown = said(judge("verify"))
    assert "skipped: accepted b.cs" in shown
    assert "skipped: wrong c.py" in shown
    assert "no problem has their names: solutions/halv, generators/Halve.py." in shown
    assert "skipped: suite solutions/halve/tle/e.py" in shown
    assert "skipped: wrong f.py: it crashes, perhaps not for its mistake" in shown


def test_verify_checks_a_sample_that_the_statement_has_gained(judge, tmp_path):
    halve_workspace(tmp_path)
    judge("gen", "--family", "sample", "--family", "exact-ties")
    with (tmp_path / "references/halve.md").open("a") as statement:
        statement.write("```input\n1\n1\n```\n```output\n9.00\n```\n")
    assert "disagrees with sample 2" in judge("verify", status=1).stdout


def test_reports_and_the_api_carry_the_notes_on_cases(judge, tmp_path):
    write(tmp_path, ONE | {"one/b.in": "1", "own/a.in": INPUT, "own/b.ans": ""})
    judge(*RUN, "one", "--json", "r.json")
    assert "one/b.in has no answer" in json.loads((tmp_path / "r.json").read_text())["notes"][0]
    assert "own/b.ans" in api.grade(RIGHT, "rmsnorm", cases=tmp_path / "own").notes[0]


def test_a_java_variable_does_not_make_a_module_of_its_namesake(tmp_path):
    files = {"a.java": "class Main { void f(Scanner b) { b.next(); } }", "b.java": "class Main { broken"}
    write(tmp_path, files)
    assert len(find_solutions([tmp_path], load_languages(tmp_path), None).programs) == 2


def test_a_command_that_ignores_the_solution_grades_no_batch(judge, tmp_path):
    write(tmp_path, ONE | {"s/a.py": "", "s/b.py": ""})
    assert "Write {}" in judge("run", "s", "--cases", "one", "--command", "python3 echo.py", status=2).stderr
