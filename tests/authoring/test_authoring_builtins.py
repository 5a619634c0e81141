"""Rulings of the built-in problems that their solutions alone would not hold in place."""

from pathlib import Path

import pytest

import judge as api
from judge.problems.input_reader import read_case
from judge.problems.worked import Worked
from judge.problems.workspace import BUILT_IN

NAMES = ["attention", "int8-quant", "moe-router", "lstm", "rope"]


def worked(name, text):
    problem = api.load(name)
    return Worked(problem, read_case(problem, text))


@pytest.mark.parametrize(
    ("name", "text", "answer"),
    [
        (
            "attention",
            '{"heads":1,"Q":[[1],[1]],"K":[[1],[9]],"V":[[3],[5]],"mask":[[0,0],[1,0]]}',
            '{"output": [[0.0], [3.0]]}\n',
        ),
        # 0.625 / 0.25 = 2.5 rounds to 2, and constant weights are restored exactly.
        ("int8-quant", "1 1 1\n0.25 3\n0.625\n2\n", "-256\n0.062500\n"),
        ("moe-router", "1 4 2\n0.1 0.7 0.7 0.7\n", "1 2 | 0.5000 0.5000\n0 1 1 0\n"),
        ("rope", "1 2 10000 halves\n0 0.03125 -0.09375\n", "0.0312 -0.0938\n"),
    ],
)
def test_rulings_are_enforced(name, text, answer):
    solved = worked(name, text)
    allowance = solved.allowance("float64")
    assert (solved.answer, allowance.advisory) == (answer, None)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("int8-quant", "1 1 1\n0.1 0\n0.25\n2\n"),
        ("int8-quant", "1 1 3\n1 0\n1 1 1\n-1 0 1\n"),
        ("moe-router", "1 2 1\n1e-20 2e-20\n"),
        ("moe-router", "1 3 1\n1e-20 1e-20 2e-20\n"),
        ("moe-router", "1 3 2\n1000 -1000 -999\n"),
    ],
)
def test_choices_on_which_sound_programs_differ_are_advisory(name, text):
    assert worked(name, text).allowance("float64").advisory


def test_lstm_stays_tight_where_errors_grow_most():
    # Open gates and a state of 0 make each step amplify; the large terms of g cancel, but their error stays.
    rows = {"W": ["0 " * 16, "0 " * 16, "0.9 -0.9 " * 8, "0 " * 16], "U": ["0.25"] * 4, "b": [10, 10, 0, 10]}
    lines = ["50 16 1", *rows["W"], *rows["U"], *rows["b"], 0, 0, *["3.9 " * 16] * 50]
    allowance = worked("lstm", "\n".join(map(str, lines))).allowance("float64")
    assert allowance.advisory is None
    assert max(reach.max() for reach in allowance.reaches) < 0.01


@pytest.mark.parametrize("name", NAMES)
def test_each_mistake_changes_a_stored_answer(name):
    problem = api.load(name)
    paths = sorted(Path(BUILT_IN, "cases", name).glob("*.in"), key=lambda path: path.stat().st_size)
    for mistake in problem.mistakes:
        assert any(
            Worked(problem, read_case(problem, path.read_text()), mutant=mistake.changes).answer
            != path.with_suffix(".ans").read_text()
            for path in paths
        ), mistake.id
