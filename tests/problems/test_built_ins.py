"""Rulings of the built-in problems that their solutions alone would not hold in place."""

from pathlib import Path

import pytest

import judge as api
from judge.mutants.catalogue import known_mistakes
from judge.mutants.runners import Job, mutant_runner_for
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


TIED_ROW = "2 1 1\n0.1 0\n0.25\n0.71\n2\n"


@pytest.mark.parametrize(
    ("name", "text", "right", "wrong"),
    [
        (
            "int8-quant",
            TIED_ROW,
            ["-256\n-896\n0.005200", "-384\n-896\n0.005200"],
            [
                "999999\n-896\n0.005200",
                "-300\n-896\n0.005200",
                "-256\n-895\n0.005200",
                "-256\n-896\n123.000000",
            ],
        ),
        ("int8-quant", "1 1 3\n1 0\n1 1 1\n-1 0 1\n", ["-1\n0.000015", "-2\n0.000015"], ["0\n0.000015"]),
        ("moe-router", "1 2 1\n1e-20 2e-20\n", ["1 | 1.0000\n0 1", "0 | 1.0000\n1 0"], ["1 | 0.5000\n0 1"]),
        (
            "moe-router",
            "2 3 2\n1000 -1000 -999\n0 0 -1\n",
            [
                f"0 {second} | 1.0000 0.0000\n0 1 | 0.5000 0.5000\n2 {3 - second} {second - 1}"
                for second in (1, 2)
            ],
            ["0 2 | 1.0000 0.0000\n1 0 | 0.5000 0.5000\n2 1 1"],
        ),
    ],
)
def test_a_choice_on_which_sound_programs_differ_leaves_the_rest_judged(name, text, right, wrong):
    passed = [api.compare(name, text, output).passed for output in (*right, *wrong)]
    assert passed == [True] * len(right) + [False] * len(wrong)


def test_rope_at_float32_is_judged_wherever_float32_holds_it():
    cases = [path.read_text() for path in Path(BUILT_IN, "cases/rope").glob("*.in")]
    assert not any(worked("rope", text).allowance("float32").advisory for text in cases)
    text = "2 2 10000 halves\n1 1 0\n9999999 1 0\n"
    far = "0.0000 0.0000"
    assert api.compare("rope", text, f"0.5403 0.8415\n{far}", precision="float32").passed
    assert not api.compare("rope", text, f"0.5403 0.8416\n{far}", precision="float32").passed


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
    subject = mutant_runner_for(problem)

    def differs(mistake, path):
        case = read_case(problem, path.read_text())
        right, wrong = subject.run([Job(case), Job(case, known_mistakes(problem, mistake))])
        return wrong.output not in (None, right.output)

    for mistake in problem.mistakes:
        assert any(differs(mistake, path) for path in paths), mistake.id
