"""An author's mistake is reported with its file, its line and the fix."""

import pytest

import judge as api

REFERENCE = """\
import math
from judge import Fixed, Int, Json, Line, Problem, Real, Text, Word, sqrt
def formula(case):
    y = case.x * 2
    return locals()
x = Real("x", -9, 9, shape="n")
output = Text(Line(Fixed("y", 2)))
problem = Problem(input=Text(Line(Int("n", 3, 4)), Line(x)), formula=formula, output=output)
"""
INPUT = "3\n1 2 3\n"
Y, OPTION = "case.x * 2", "formula=formula"


def write(root, place, text):
    (root / place).parent.mkdir(exist_ok=True)
    (root / place).write_text(text)


@pytest.mark.parametrize(
    ("body", "fix"),
    [
        ("case.x if case.x > 0 else 0", "where(condition, a, b)"),
        ("case.x + case.x[:2]", "[:, None]"),
        ("math.exp(case.x[0])", "from judge import exp"),
    ],
)
def test_mistakes_in_a_formula(body, fix, judge, tmp_path):
    write(tmp_path, "references/op.py", REFERENCE.replace(Y, body))
    error = judge("gen", "op", status=2).stderr
    assert "references/op.py, line 4" in error and fix in error and body in error
    assert "Traceback" not in error


def test_a_generator_that_breaks_the_bounds(judge, tmp_path):
    write(tmp_path, "references/op.py", REFERENCE)
    family = "from judge import family\n@family\ndef big(draw):\n    yield draw.case(x=10)\n"
    write(tmp_path, "generators/op.py", family)
    error = judge("gen", "op", "--family", "big", status=2).stderr
    assert "generators/op.py, line 4" in error and "must lie between -9 and 9" in error
    assert not (tmp_path / "cases/op").exists()


def test_a_sample_outranks_the_formula(judge, tmp_path):
    write(tmp_path, "references/op.py", REFERENCE)
    write(tmp_path, "references/op.md", f"# Op\n```input\n{INPUT}```\n```output\n2.00 4.00 7.00\n```\n")
    assert "disagrees with sample 1" in judge("gen", "op", status=2).stderr


@pytest.mark.parametrize(
    ("body", "share", "status"),
    [
        ("sqrt(-1 - abs(case.x))", "leaves y undefined", 2),
        ("(case.x + 10**15) / 3", "have a widened range", 1),
    ],
)
def test_verify_fails_a_blunt_suite(body, share, status, judge, tmp_path):
    write(tmp_path, "references/op.py", REFERENCE.replace(Y, body))
    judge("gen", "op", "--family", "random", "--count", 4)
    assert f"{share}, and over 25% blunts the suite" in judge("verify", "op", status=status).stdout


@pytest.mark.parametrize(
    ("old", "new", "line", "fix"),
    [
        (Y, "exp(case.x)", 4, "from judge import exp"),
        (Y, "case.x.no_such_method()", 4, "docs/formulas.md"),
        (Y, "case['x']", 4, "write case.n"),
        (Y, "None", 3, "y cannot be printed"),
        ("return locals()", "return y", 3, "return locals()"),
        ("formula(case)", "formula(n, x)", 8, "def formula(case)"),
        ("-9, 9", "None, 9", 6, "as bounds"),
        ('shape="n"', "shape=2.5", 6, "whole numbers"),
        ('shape="n"', 'shape="n + 1"', 8, "lambda n: n + 1"),
        ('shape="n"', "shape=lambda n: n / 2", 6, "Divide with //"),
        ('shape="n"', 'shape="n", typical=3', 6, "a pair"),
        ("Line(x))", "Line(x), implied=[Int('m', 1, 2)])", 8, "must name it"),
        ("Line(x)", "Line(x, separator='\\n')", 8, "repeat"),
        ("Line(x)", "Line(x, separator=',', row_separator=', ')", 8, "another sign"),
        ('Fixed("y", 2)', "", 7, "needs a field"),
        ('Fixed("y", 2)', 'Fixed("y", 2), repeat=2', 3, "change the repeat"),
        ('Fixed("y", 2)', 'Word("y", ["a", "a"])', 7, "distinct words"),
        ('Text(Line(Fixed("y", 2)))', 'Json(Word("y", ["a:b"]))', 7, "cannot hold ':'"),
        (OPTION, OPTION + ", forms={'y': lambda x: x + x}", 8, "a list of replacements"),
        (OPTION, OPTION + ", forms=[{'y': lambda x: x}]", 8, "gives another y"),
        (OPTION, OPTION + ", advisory=[lambda x: x > 0]", 8, "maps sentences"),
        (OPTION, OPTION + ", constraints={'a': lambda x: 0 < x < 5}", 8, "& and |"),
        (OPTION, OPTION + ", mistakes=['a']", 8, "Mistake(id"),
        (OPTION, OPTION + ", time_limit='2'", 8, "number above 0"),
    ],
)
def test_other_mistakes(old, new, line, fix, tmp_path, monkeypatch):
    write(tmp_path, "references/op.py", REFERENCE.replace(old, new))
    monkeypatch.chdir(tmp_path)
    with pytest.raises(api.AuthorError) as caught:
        api.compare(api.load("op"), INPUT, "")
    assert f"references/op.py, line {line}:" in str(caught.value) and fix in str(caught.value)
