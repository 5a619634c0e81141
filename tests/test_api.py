import ast
import dataclasses
import inspect
import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings

import judge
from judge.numerics import functions

MANUAL = (Path(__file__).parents[1] / "docs" / "api.md").read_text(encoding="utf-8")
NAMES = """
    AuthorError InputError JudgeError JudgeFault NoVerdict UsageError __version__
    answer compare grade inputs load
    CaseResult Comparison Diagnosis Failure Mismatch Parser Precision SolutionResult
    Fixed Int Json Line Literal Mistake Problem Real Text Word family
    arange argsort array broadcast_to ceil clip concatenate cos erf exp floor log maximum minimum ones pi
    power round_half_away round_half_even sigmoid sign sin sort sqrt stack take_along_axis tanh top_k trunc
    where zeros
    arccos arcsin arctan arctan2 einsum exp2 expm1 hypot linalg log1p log2 log10 pad prod std tan var
    Float erfc with_roundings kernels
"""
SIGNATURES = {
    "load": "(name, *, workspace='.', python=None)",
    "answer": "(problem, input)",
    "compare": "(problem, input, output, *, precision=None)",
    "grade": "(solution, problem, *, cases=None, precision=None, time_limit=None, memory_limit=None, "
    "command=None, jobs=None, fail_fast=False, sandbox=True, python=None)",
    "inputs": "(problem)",
}
FIELDS = {
    "Comparison": "verdict passed advisory excused excuse judged mismatch",
    "Mismatch": "line cell got answer accepted message",
    "SolutionResult": "path problem verdict passed cases total judged failure diagnoses notes build_message",
    "CaseResult": "name family verdict advisory excused excuse judged cpu_seconds memory_mb mismatch detail",
    "Failure": "result input answer output",
    "Diagnosis": "id summary fix",
}
TIES = "1 4 1\n1 1 1 1\n0.125 -0.125 1.005 -0.004\n4 0 0 0 0 0 0 0 0 0\n"


def test_the_public_names_are_exactly_these():
    assert sorted(judge.__all__) == sorted(NAMES.split())
    assert all(getattr(judge, name) is not None and name in dir(judge) for name in judge.__all__)
    assert not hasattr(judge, "no_such_name")


def test_type_checkers_see_every_public_name():
    stub = ast.parse(Path(judge.__file__).with_suffix(".pyi").read_text())
    exported = {alias.asname for node in stub.body for alias in node.names} - {None}
    assert exported | set(functions.__all__) == set(judge.__all__)


@pytest.mark.parametrize("name", SIGNATURES)
def test_signatures(name):
    parameters = inspect.signature(getattr(judge, name)).parameters.values()
    bare = inspect.Signature([each.replace(annotation=each.empty) for each in parameters])
    assert str(bare) == SIGNATURES[name]


@pytest.mark.parametrize("name", FIELDS)
def test_promised_fields_exist_and_are_those_of_the_manual(name):
    kind = getattr(judge, name)
    assert set(FIELDS[name].split()) <= {each.name for each in dataclasses.fields(kind)} | set(dir(kind))
    table = MANUAL.split(f"### `{name}`")[1].split("\n#")[0]
    documented = re.findall(r"`(\w+)`", " ".join(re.findall(r"(?m)^\| (`[^|]+)\|", table)))
    assert sorted(documented) == sorted(FIELDS[name].split())


def test_importing_loads_nothing_and_a_reference_loads_no_arithmetic():
    script = (
        "import sys; before = set(sys.modules); import judge; print(set(sys.modules) - before)\n"
        "judge.load('rmsnorm'); print({'numpy', 'mpmath', 'hypothesis', 'rich'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "{'judge'}\nset()\n"


def test_answer_and_compare():
    assert judge.answer("rmsnorm", TIES) == "0.13 -0.13 1.01 0.00 | 1.00 | 0.00\n"
    excused = "0.13 -0.13 1.00 0.00 | 1.00 | 0.00\r\n"
    assert judge.compare("rmsnorm", TIES, excused).passed
    exact = judge.compare("rmsnorm", TIES, excused, precision="exact")
    assert isinstance(exact, judge.Comparison)
    assert (exact.verdict, exact.mismatch.cell, exact.mismatch.got) == ("WA", "y[2]", "1.00")


def test_grade_uses_the_workspace_of_its_problem(workspace):
    problem = judge.load("total", workspace=workspace)
    assert judge.grade(workspace / "solutions/total/accepted/exact.py", problem, jobs=1).passed
    wrong = judge.grade(workspace / "solutions/total/wrong/ties_to_even.py", problem, fail_fast=True)
    assert isinstance(wrong, judge.SolutionResult)
    assert (wrong.verdict, wrong.failure.result.name, wrong.failure.output) == ("WA", "exact-tie", "0.12\n")


@settings(max_examples=5)
@given(judge.inputs("rmsnorm"))
def test_every_drawn_input_has_an_answer_that_passes(text):
    assert judge.compare("rmsnorm", text, judge.answer("rmsnorm", text)).verdict == "AC"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: judge.load("rmsnrom"), "Did you mean rmsnorm"),
        (lambda: judge.load(Path("rmsnorm")), "name must be"),
        (lambda: judge.load("rmsnorm", workspace="no/such"), "is no folder"),
        (lambda: judge.answer(None, TIES), "problem must be"),
        (lambda: judge.answer("rmsnorm", TIES.encode()), "input must be the text"),
        (lambda: judge.answer("rmsnorm", "0 1 0"), "line 1"),
        (lambda: judge.compare("rmsnorm", TIES, Path("out")), "output must be the text"),
        (lambda: judge.compare("rmsnorm", TIES, "", precision="half"), "float64, float32, exact"),
        (lambda: judge.grade("rmsnorm", __file__), "solution's path first"),
        (lambda: judge.grade(__file__, "rmsnorm", time_limit=0), "time_limit must be"),
        (lambda: judge.grade(__file__, "rmsnorm", time_limit=float("nan")), "time_limit must be"),
        (lambda: judge.grade(__file__, "rmsnorm", memory_limit="1G"), "memory_limit must be"),
        (lambda: judge.grade(__file__, "rmsnorm", jobs=True), "jobs must be"),
        (lambda: judge.grade(__file__, "rmsnorm", command=["python"]), "command must be"),
        (lambda: judge.grade(__file__, "rmsnorm", sandbox=None), "sandbox must be"),
        (lambda: judge.grade(__file__, "rmsnorm", cases="no/such"), "is no folder"),
    ],
)
def test_a_wrong_call_says_what_is_wanted(call, message):
    with pytest.raises(judge.UsageError, match=message):
        call()


def test_the_manuals_first_example_runs():
    example = re.search(r"(?s)```python\n(.*?)```", MANUAL)[1]
    scope = {}
    exec(example, scope)
    assert scope["result"].verdict == "WA"
