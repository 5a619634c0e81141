"""The rules of evidence. Programs run in this process, so that many can be tried quickly."""

import contextlib
import io
import math
import sys
import tomllib
from dataclasses import replace
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import numpy as np
import pytest

from judge import Fixed, Int, Line, Mistake, Problem, Real, Text
from judge.diagnosis import diagnose
from judge.diagnosis.advice import with_fix
from judge.diagnosis.explain import explained
from judge.diagnosis.memo import remembered
from judge.execution import Outcome
from judge.grading.grader import make_grader
from judge.grading.options import Options
from judge.grading.results import Diagnosis
from judge.grading.solution_run import SolutionRun, Submission
from judge.problems.workspace import BUILT_IN, Workspace
from judge.suites.suite import StoredCase, Suite, load_suite

WORKSPACE = Workspace(BUILT_IN)
LABELS = tomllib.loads((Path(__file__).parents[2] / "benchmarks/diagnoses.toml").read_text())


@cache
def built_in_grader(name, precision=None, family=None):
    suite = load_suite(WORKSPACE, name)
    few = [
        c
        for c in suite.cases
        if len(c.input) < 400 or c.family == family or c.name in ("near-ties-1", "near-ties-2", "near-ties-3")
    ]
    return make_grader(
        WORKSPACE.problem(name), replace(suite, cases=tuple(few)), Options(precision=precision)
    )


def own_grader(problem, pairs):
    cases = [StoredCase(f"c{at}", "own", "", Path("c.in"), *pair) for at, pair in enumerate(pairs)]
    return make_grader(problem, Suite(tuple(cases), "", ()), Options())


def graded(grader, program, **options):
    """`program` maps an input to an output."""
    built = SimpleNamespace(fingerprint="", language="python")
    solution_run = SolutionRun(Submission(Path("a.py"), grader, {}), built, Options(**options))
    while (place := solution_run.take()) is not None:
        ready = grader.cases[place]
        try:
            outcome = Outcome("OK", program(ready.stdin.decode()).encode(), "", "", 0, 0, 0)
        except (ArithmeticError, IndexError) as error:
            outcome = Outcome("RE", b"", f"{type(error).__name__}: {error}", "exit status 1", 0, 0, 0)
        solution_run.running -= 1
        solution_run.record(place, grader.judge(ready, outcome))
    result = solution_run.result()
    assert result.failure
    return diagnose(grader, result)


def script(path, old="", new=""):
    source = (BUILT_IN / "solutions" / path).read_text()
    assert old in source
    code = compile(source.replace(old, new), path, "exec")

    def run(text):
        with (
            mock.patch.object(sys, "stdin", io.StringIO(text)),
            contextlib.redirect_stdout(io.StringIO()) as out,
        ):
            exec(code, {})
        return out.getvalue()

    return run


def ids(result):
    return [each.id for each in result.diagnoses]


BUNDLED = {
    "rmsnorm": "beta_in_padding crash_on_empty_row debug_output double_rounding_3 double_rounding_6 "
    "eps_outside_root expanded_square integer_alpha nudged_rounding saturating_int64 single_precision "
    "ties_to_even ties_towards_plus_infinity truncation",
    "softmax": "live_padded_rows maximum_starts_at_zero no_maximum slope_from_zero transposed_output",
}


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize(("problem", "name"), [(p, name) for p in BUNDLED for name in BUNDLED[p].split()])
@pytest.mark.slow
def test_a_bundled_mistake_gets_its_name_and_no_other(problem, name):
    result = graded(built_in_grader(problem), script(f"{problem}/wrong/{name}.py"))
    assert ids(result) == LABELS[problem][name][:1]
    assert all(each.fix for each in result.diagnoses)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("first = input()", "first = input('m n eps: ')", ["debug-output"]),
        ("        y = [0.0] * n", "        y = [0.0] * l", ["zeros-left-out"]),
        (
            "def main",
            "def fmt(v):\n    return f'{round(v, 4):.2f}'\ndef main",
            ["double-rounding", "negative-zero"],
        ),
        ("energy / max(l, 1) + eps", "max(energy / max(l, 1), eps)", ["eps-as-floor"]),
        ("fmt(energy)", "f'{energy:.2f}'", ["ties-to-even"]),
        ("max(l, 1) + eps", "max(l - 1, 1) + eps", ["off-by-one"]),
        # Within float32's ranges, but no float32 program errs like this.
        ("/ rms + beta[i] if", "/ rms * (1 + 1e-7) + beta[i] if", []),
    ],
)
def test_fresh_mistakes(old, new, expected):
    result = graded(built_in_grader("rmsnorm"), script("rmsnorm/accepted/plain.py", old, new))
    assert ids(result) == expected
    assert expected or "wrong numbers" in result.observation


@pytest.mark.parametrize("slope", ["2 ** (-8 * (s + 1) / heads)", "b * heads + s + 1", "1 / (s + 1)"])
def test_other_wrong_slopes(slope):
    program = script("softmax/accepted/plain.py", "slope = s + 1", f"slope = {slope}")
    assert ids(graded(built_in_grader("softmax"), program)) == ["wrong-slope"]


def test_a_crash_in_exp_shows_a_missing_maximum():
    program = script("softmax/accepted/plain.py", "exp(v - top)", "exp(v)")
    assert ids(graded(built_in_grader("softmax"), program)) == ["missing-maximum"]


def test_the_prose_is_recognised_with_its_own_mask_of_minus_a_billion():
    def program(text):
        numbers = np.array(text.split(), float)
        batches, heads, size = numbers[:3].astype(int)
        i, j = np.indices((size, size))
        score = numbers[3 + batches :].reshape(batches, heads, size, size)
        score = score - (i - j) * np.arange(1, heads + 1)[:, None, None]
        score = np.where((j <= i) & (j < numbers[3 : 3 + batches, None, None, None]), score, -1e9)
        weight = np.exp(score - score.max(-1, keepdims=True))
        rows = (weight / weight.sum(-1, keepdims=True)).reshape(-1, size)
        return "".join(" ".join(f"{p:.4f}" for p in row) + "\n" for row in rows)

    assert ids(graded(built_in_grader("softmax"), program)) == ["live-padded-rows"]


@pytest.mark.parametrize(
    ("weight", "named"),
    [
        ("f(math.exp(v - top))", "exp(penalised - peak)"),
        ("f(math.exp(f(v - top)))", "exp(float32(penalised - peak))"),
    ],
)
def test_one_step_in_float32_is_named_and_not_taken_for_an_early_rounding(weight, named):
    noisy = f"(lambda f: {weight})(lambda x: float(__import__('numpy').float32(x)))"
    program = script("softmax/accepted/plain.py", "math.exp(v - top)", noisy)
    (found,) = graded(built_in_grader("softmax", family="strained-ties"), program).diagnoses
    assert found.id == "float32" and f"`float32({named})`" in found.summary and "float64" in found.fix


def test_a_sound_program_at_exact_precision_is_told_so():
    assert ids(graded(built_in_grader("rmsnorm", "exact"), script("rmsnorm/accepted/plain.py"))) == [
        "float64"
    ]


def test_a_first_crash_is_no_size_limit():
    grader = built_in_grader("rmsnorm")
    program = script("rmsnorm/accepted/plain.py", "    gamma = ", "    [0][n // 6]\n    gamma = ")
    assert ids(graded(grader, program)) == ["size-limit"]
    assert ids(graded(grader, program, fail_fast=True)) == []


@pytest.mark.parametrize(
    ("output", "expected"),
    [
        ("1.50 2.25 -0.00\n4.00 5.00 6.00\n", ["negative-zero"]),
        ("1.5 2.25 0.0\n4.0 5.0 6.0\n", ["wrong-decimals"]),
        ("1,50 2,25 0,00\n4,00 5,00 6,00\n", ["decimal-comma"]),
        ("1.5e0 2.25 0.00\n4.00 5.00 nan\n", ["exponent-notation", "nan-or-inf"]),
        ("n?1.50 2.25 0.00\n4.00 5.00 6.00\n", ["debug-output"]),
        ("3\n1.50 2.25 0.00\n4.00 5.00 6.00\n", ["debug-output"]),
        ("1.50 4.00\n2.25 5.00\n0.00 6.00\n", ["transposed-output"]),
        ("2.25 0.00 9.00\n5.00 6.00 9.00\n", ["shifted-output"]),
        ("1.50 2.25 0.00\n4.00 5.00 6.00\n7.00 8.00 9.00\n", []),
        ("1.50 2.25 0.00\n4.00 5.00 7.0\n", []),
        ("\x1b[31m ١٢ 1_0\n--1 1e999 " + "9" * 5000, []),
        ("", []),
    ],
)
def test_answer_files_alone(output, expected):
    grader = own_grader(None, [("1\n", "1.50 2.25 0.00\n4.00 5.00 6.00\n")])
    assert ids(graded(grader, lambda _: output)) == expected


def positives(*mistakes):
    def formula(case):
        y = 2 * case.x
        kept = case.x > 0
        return locals()

    return Problem(
        input=Text(Line(Int("n", 1, 9)), Line(Real("x", -9, 9, shape="n"))),
        formula=formula,
        output=Text(Line(Fixed("y", 2, only="kept"))),
        mistakes=mistakes,
    )


def test_a_mistake_that_changes_which_cells_are_printed():
    problem = positives(Mistake("zero-kept", "Drop 0.", kept=lambda x: x >= 0))
    grader = own_grader(problem, [("3\n1 0 -1\n", None)])
    assert ids(graded(grader, lambda _: "2.00 0.00\n")) == ["zero-kept"]


def test_of_two_mistakes_that_both_fit_neither_is_named():
    problem = positives(
        Mistake("square", "No.", y=lambda x: x * x), Mistake("triple", "No.", y=lambda x: 3 * x)
    )
    result = graded(own_grader(problem, [("1\n3\n", None)]), lambda _: "9.00\n")
    assert ids(result) == []
    assert "square, triple" in result.observation


def test_an_authors_broken_mistake_is_reported_and_the_verdict_stays():
    problem = positives(Mistake("typo", "No.", y=lambda z: z))
    result = graded(own_grader(problem, [("1\n3\n", None)]), lambda _: "9.00\n")
    assert result.verdict == "WA"
    assert "no value named 'z'" in result.observation


def test_a_failure_is_explained_by_its_first_wrong_cell():
    grader = own_grader(WORKSPACE.problem("rmsnorm"), [("1 2 0\n1 1\n0 0\n1 0 3 4 0 0\n", None)])
    failure = graded(grader, lambda _: "1.00 0.00 | 2.12 | 9.00\n").failure
    lines = explained(grader.problem, "float64", failure).explanation
    assert {"energy = 9", "rms = 3", "accepted at float64: 3.00"} <= set(lines)
    empty = graded(grader, lambda _: "").failure
    assert explained(grader.problem, "float64", empty) is empty


@pytest.mark.parametrize(("v", "text"), [(0.125, "0.13"), (-0.125, "-0.13"), (-0.004, "0.00")])
def test_the_python_fix_rounds_as_promised(v, text):
    fix = with_fix(Diagnosis("ties-to-even", ""), WORKSPACE.problem("rmsnorm"), "python", 2).fix
    assert eval(fix.partition(": ")[2], {"math": math, "v": v}) == text


def test_the_memo_forgets_what_was_used_longest_ago():
    made = []
    for key in "abacab":
        remembered(key, lambda key=key: made.append(key), lambda _: 50 << 20)
    assert made == list("abcb")
