import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import judge
from judge.export.carried.check_input import Invalid, Reader
from judge.export.declaration import declare
from judge.export.folder import RECORD, write_package
from judge.export.latex import Converter
from judge.problems.input_reader import read_case
from judge.problems.input_writer import write_case
from judge.problems.workspace import BUILT_IN, Workspace, load_problem
from judge.suites.suite import load_suite

N, M = 'Int("n", 1, 3)', 'Int("m", 1, 3)'
# A declaration, and one valid input of it.
LAYOUTS = {
    f'Text(Line({N}), Line(Int("l", 0, 2), Real("x", 0, "l"), repeat="n"))': "2\n1 0.5\n2 2\n",
    f'Text(Line({N}), Line(Int("a", 0, 2, shape="n")), Line(Int("b", "a", 2, shape="n"), repeat=2))': (
        "2\n0 2\n0 2\n1 2\n"
    ),
    'Text(Line(Int("n", 0, 2)), Line(Real("x", 0, 1, shape="n")), Line(Word("w", ["a", "b"])))': "0\n\nb\n",
    f'Text(Line(Real("x", -1, 1, shape="n"), repeat="m"), Line(Int("k", 1, "m")), implied=[{N}, {M}])': (
        "1 0\n-1 0.5\n2\n"
    ),
    f'Text(Line(Real("x", 0, 2, shape="n"), repeat="m", separator=",", row_separator="; "), '
    f"implied=[{N}, {M}])": ("1,0; 2,0.5\n"),
    f'Text(Line({N}), Line(Int("x", lambda n: -n, lambda n: CAP * n, shape=lambda n: math.isqrt(n) + 1)))': (
        "1\n-1 2\n"
    ),
    f'Json(Real("x", 0, 2, shape=("n", "m")), Word("w", ["a1", "b"]), implied=[{N}, {M}])': (
        '{"x": [[1, 0.5], [2, 0]], "w": "a1"}\n'
    ),
    f'Json({N}, Int("x", 0, 2, shape="n"), layout="lines")': "2\n[1, 0]\n",
    f'Literal({N}, Word("w", ["a", "b"], shape="n"), layout="list")': "[2, ['a', 'b']]\n",
}


def problem_with(layout, more=""):
    source = (
        "import math\nfrom judge import *\nCAP = 2\n"
        "def helper(n):\n    twice = 2 * n\n    return twice\n"
        "def small(n):\n    'A docstring.'\n    return n < 3\n"
        f"problem = Problem(input={layout}, formula=lambda case: dict(y=0), "
        f"output=Text(Line(Fixed('y', 0))), {more})"
    )
    return load_problem(Path("declared.py"), source, Workspace(Path()))


def accepts(problem, text):
    scope = {}
    exec(declare(problem).source, scope)
    try:
        Reader(scope["DECLARATION"]).check(text)
    except Invalid:
        return False
    return True


@pytest.mark.parametrize("name", [n for n in Workspace(BUILT_IN).names() if judge.load(n).has_fields])
def test_the_input_validator_accepts_stored_cases(name):
    cases = [case for case in load_suite(Workspace(BUILT_IN), name).cases if len(case.input) < 3000]
    cases = [case for case in cases if not case.name.startswith("spelled")]
    assert cases
    assert all(accepts(judge.load(name), case.input) for case in cases[::5])


@pytest.mark.parametrize("layout", LAYOUTS)
@settings(max_examples=30)
@given(data=st.data())
def test_the_input_validator_accepts_just_what_the_judge_would_write(layout, data):
    problem, text = problem_with(layout), LAYOUTS[layout]
    assert accepts(problem, text)
    at, cut = data.draw(st.integers(0, len(text))), data.draw(st.integers(0, 2))
    text = text[:at] + data.draw(st.text("0123 \n,.-[]a", max_size=2)) + text[at + cut :]
    try:
        written = write_case(problem, read_case(problem, text))
    except judge.InputError:
        written = None
    assert accepts(problem, text) == (written == text and not re.search(r"(?<![0-9.])0[0-9]", text))


def test_rules_on_single_values_are_carried_and_the_others_are_named():
    problem = problem_with(
        f'Text(Line({N}, Int("k", 0, helper)), Line(Int("x", 0, 5, shape="n")))',
        "constraints={'odd': lambda k, step=2: k % step, 'n is small': lambda n: small(n), "
        "'x is not 0': lambda x: x != 0}",
    )
    assert declare(problem).unchecked == ["the upper bound of k", "the rule that x is not 0"]
    assert [accepts(problem, text) for text in ("1 9\n0\n", "1 2\n1\n", "3 1\n1 1 1\n")] == [
        True,
        False,
        False,
    ]


def test_a_size_that_cannot_be_carried_is_refused():
    with pytest.raises(judge.AuthorError, match="the shape of x cannot go into an input validator"):
        declare(problem_with(f'Text(Line({N}), Line(Int("x", 0, 5, shape=helper)))'))


@pytest.mark.parametrize(
    ("markdown", "latex"),
    [
        (r"50% of a_b & \input{x} $", r"50\% of a\_b \& \textbackslash{}input\{x\} \$"),
        ("**a** *b* `x--y^2`", r"\textbf{a} \emph{b} \texttt{x{-}{-}y\textasciicircum{}2}"),
        ("ε ≤ x²", r"\(\epsilon\) \(\le\) x\({}^{2}\)"),
        ("    α ≤ 1 \\end{verbatim}", "\\begin{verbatim}\nalpha <= 1 \\end {verbatim}\n\\end{verbatim}"),
        ("- [a]", "\\begin{itemize}\n\\item {[}a{]}\n\n\\end{itemize}"),
        ("a|b\n-|-\n1|2", "\\begin{tabular}{ll}\n{}a & b \\\\\n\\hline\n{}1 & 2 \\\\\n\\end{tabular}"),
        ("## Sample 1\n```input\n1\n```\n## Notes\nNone.", "\\section*{Notes}\n\nNone."),
        ("中", "(U+4E2D)"),
    ],
)
def test_markdown_becomes_latex(markdown, latex):
    assert Converter().statement(f"# T\n\n{markdown}\n", "T") == f"\\problemname{{T}}\n\n{latex}\n"


def test_only_untouched_files_of_an_export_are_replaced(tmp_path):
    out, outside = tmp_path / "out", tmp_path / "outside"
    write_package(out, {"a/old": b"1"})
    outside.write_text("1")
    with (out / RECORD).open("a") as record:
        record.write((out / RECORD).read_text().replace("a/old", "../outside"))
    write_package(out, {"new": b"2"})
    assert outside.exists() and not (out / "a").exists()
    (out / "mine").write_text("mine")
    for name in ("mine", "mine/below"):
        with pytest.raises(judge.UsageError, match="mine is in the way"):
            write_package(out, {name: b""})
    (out / "new").write_text("edited")
    with pytest.raises(judge.UsageError, match="new was edited"):
        write_package(out, {"new": b"3"})
    with pytest.raises(judge.UsageError, match="is no folder"):
        write_package(outside, {})
    assert [(out / name).read_text() for name in ("mine", "new")] == ["mine", "edited"]
