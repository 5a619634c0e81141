import errno
import json
import os
import re
import shutil
from xml.etree import ElementTree

import pytest
from samples import ONE, lines, write

import judge as api
from judge import Fixed, Int, Json, Line, Problem, Real, Text
from judge.suites.staging import staged


@pytest.fixture
def bare(judge, tmp_path):
    """Grade an output against an answer, and return what is shown and the diagnoses."""

    def run(answer, output, *flags, status=1):
        write(tmp_path, ONE | {"one/a.in": output, "one/a.ans": answer})
        shown = judge("run", "echo.py", "--cases", "one", *flags, "--json", "r.json", status=status).stdout
        return shown, json.loads((tmp_path / "r.json").read_text())["solutions"][0]["diagnoses"]

    return run


def test_the_header_shows_the_tolerance_and_warns_of_a_useless_one(bare):
    shown, _ = bare("2.5", "77", "--abs-tol", "1e6", status=0)
    assert "1 case from one, token by token with a tolerance of 1e+06 absolute" in shown
    assert (
        "Warning: --abs-tol 1e+06 is so wide that very different numbers pass. Did you mean 1e-06?" in shown
    )
    assert "Warning: --rel-tol" in bare("2.5", "3", "--rel-tol", 6, status=0)[0]
    assert "printing zeros passes" in bare("1e-9 0", "0 0", "--abs-tol", 1e-6, status=0)[0]
    assert "Warning" not in bare("1e-9 1", "0 1", "--abs-tol", 1e-6, status=0)[0]


@pytest.mark.parametrize(
    ("answer", "output", "ids"),
    [
        ("0.333333", "0.3333333333333333", ["no-tolerance"]),
        ("0.333333", "0.333334", ["no-tolerance"]),
        ("0.5 0.25", "0.500000 0.250000", ["no-tolerance"]),
        ("1.5e-3", "0.0015", ["no-tolerance"]),
        ("1.50", "1.5", ["wrong-decimals"]),
    ],
)
def test_real_numbers_without_a_tolerance_point_to_one(bare, answer, output, ids):
    shown, found = bare(answer, output)
    assert (found, "--abs-tol" in shown) == (ids, True)


@pytest.mark.parametrize(("answer", "output"), [("0.333333", "0.4"), ("1000001", "1000000")])
def test_a_plainly_wrong_number_does_not(bare, answer, output):
    assert "--abs-tol" not in bare(answer, output)[0]


def test_a_tolerance_that_cannot_apply_is_explained(bare):
    assert "--abs-tol" in bare("0", "1e-17", "--rel-tol", 1e-6)[0].partition("fix")[2]


def test_no_format_is_advised_that_would_fail_too(bare):
    shown, found = bare("123456789012.123456789012", "123456789012.12346", "--abs-tol", 1e-9)
    assert (found, ".12f" in shown, "--rel-tol" in shown) == (["tolerance-too-fine"], False, True)
    assert ".12f" in bare("1.123456789012", "1.12346", "--abs-tol", 1e-9)[0]


@pytest.mark.parametrize(
    ("output", "observed"),
    [
        ("-3 -5 -8", "the sign is wrong"),
        ("-1 -1 -1", "the sign is always wrong"),
        ("1 1 1", "always too small in size"),
    ],
)
def test_a_wrong_sign_is_not_taken_for_a_wrong_size(bare, output, observed):
    shown, _ = bare("3 5 8", output)
    assert observed in shown
    assert ("size" in observed) == ("too small" in shown)


@pytest.mark.parametrize(
    ("got", "message"), [(".50", "write the 0 before the point"), ("00.50", "do not pad")]
)
def test_a_missing_zero_is_told_from_a_surplus_one(got, message):
    wrong = api.compare("rmsnorm", lines("1 1 0 / 1 / 0 / 1 0 0.5 0"), f"1.00 | {got} | 0.25").mismatch
    assert wrong.message.startswith(message)


N, X = Int("n", 1, 1 << 21), Real("x", -9, 9, shape="n")
MATRIX = Text(Line(Int("n", 1, 9)), Line(X, repeat="n"))


@pytest.mark.parametrize(
    ("layout", "text", "message"),
    [
        (MATRIX, "2\n1，2\n3 4", "line 2: .*'，' is a fullwidth comma"),
        (MATRIX, "2\n1 ２\n3 4", "line 2, .*fullwidth digit two"),
        (MATRIX, "2\n1 2\u200b\n3 4", "line 2, .*zero width space"),
        (Text(Line(X, separator=","), implied=[N]), "1，2", "line 1, .*fullwidth comma"),
        (Json(X, implied=[N]), '{"x": [1，2]}', "column 9: .*fullwidth comma"),
        (Json(X, implied=[N]), "{“x”: [1]}", "column 2: .*left double quotation mark"),
        (MATRIX, "2\n1 2 3 4", "line 2: expected 2 values .* found 4. Is a line break missing"),
        (MATRIX, "2 1 2 3 4", "line 1: expected 1 value .* Is a line break missing"),
        (MATRIX, "1", "expected 1 line of x"),
        (Text(Line(X), implied=[N]), "1 " * (2**20 + 5), "limit of 1,048,576"),
        (Text(Line(Real("x", -9, 9), repeat="n"), implied=[N]), "1\n" * (2**20 + 5), "limit of 1,048,576"),
        (Json(X, implied=[N]), '{"x": [null]}', "expected a number, found null"),
        (Json(X, implied=[N]), '{"x": true}', "found true"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_bad_input_gets_its_cause_on_its_line(layout, text, message):
    problem = Problem(
        input=layout, formula=lambda case: {"y": case.x.sum()}, output=Text(Line(Fixed("y", 2)))
    )
    with pytest.raises(api.InputError, match=message):
        api.answer(problem, text)


def test_a_full_disk_under_gen_is_told_in_words(tmp_path, monkeypatch):
    def copy_to_full_disk(source, target, **options):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), source)

    write(tmp_path, ONE)
    monkeypatch.setattr(shutil, "copyfile", copy_to_full_disk)
    with pytest.raises(api.JudgeFault) as fault, staged(tmp_path / "one"):
        pass
    assert re.fullmatch(
        r"cannot write \S+: No space left on device, [^][]*It is as it was.", str(fault.value)
    )


def test_junit_times_have_the_three_decimals_that_jenkins_allows(judge, tmp_path):
    write(tmp_path, ONE)
    judge("run", "echo.py", "--cases", "one", "--junit", "r.xml")
    times = [each.get("time") for each in ElementTree.parse(tmp_path / "r.xml").iterfind(".//*[@time]")]
    assert [bool(re.fullmatch(r"\d+\.\d{3}", each)) for each in times] == [True, True]


def test_our_own_deprecation_warnings_fail_a_command_under_test(judge, tmp_path):
    write(tmp_path, {"references/old.py": "import warnings\nwarnings.warn('soon gone', DeprecationWarning)"})
    assert "DeprecationWarning: soon gone" in judge("show", "old", status=2).stderr


def test_a_problem_named_without_its_flag_gets_the_flag(judge, tmp_path):
    (tmp_path / "a.py").write_text("")
    assert "write -p softmax" in judge("run", "a.py", "softmax", status=2).stderr
