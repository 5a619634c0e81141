import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

REFERENCE = """
from judge import *
problem = Problem(
    input=Text(Line(Int("n", 1, 40)), Line(Real("x", -100, 100, shape="n"))),
    formula=lambda case: {"y": 2 * case.x},
    output=Text(Line(Fixed("y", 0))),
    ties="either",
    negative_zero="allowed",
    advisory={"it is out of fashion": lambda x: x < -50},
)
"""
PROGRAM = """
import os, time
n, x = int(input()), [float(t) for t in input().split()]
y = [2 * v for v in x]
{}
print(*(f"{{v:.0f}}" for v in y))
"""
CLAMPS = "y = [min(v, 12) for v in y]"


@pytest.fixture
def solution(tmp_path):
    """Set up the problem `twice` with one case, and write a program with a line of mischief."""
    for folder in ("references", "cases/twice"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "references/twice.py").write_text(REFERENCE)
    (tmp_path / "cases/twice/own.in").write_text(f"30\n{'1.25 ' * 17}43.21{' -2.5' * 12}\n")

    def write(mischief):
        (tmp_path / "my twice.py").write_text(PROGRAM.format(mischief))
        return "my twice.py", "-p", "twice"

    return write


def command_after(label, output):
    line = [line for line in output.splitlines() if line.strip().startswith(label)][-1]
    return shlex.split(line.strip().removeprefix(label))[1:]


def test_stress_finds_shrinks_and_saves_and_its_commands_work(judge, solution, tmp_path):
    output = judge("stress", *solution(CLAMPS), "--seed", 1, "--save", "out/small.in", status=1).stdout
    size, value = (tmp_path / "out/small.in").read_text().split()
    assert size == "1" and float(value) > 6 and len(value) <= 2
    assert "wrong answer on an input of 2 numbers" in output and "flaky" not in output
    assert "1 of 1 case failed" in judge(*command_after("reproduce", output), status=1).stdout
    assert "Kept as" in judge(*command_after("keep it", output)).stdout


def test_a_small_stored_case_stands_in_for_a_huge_failure(judge, solution, tmp_path):
    program = solution("y[0] += 5 * (n > 9000 or 43.21 in x)")
    (tmp_path / "references/twice.py").write_text(REFERENCE.replace("1, 40", "1, 9001"))
    (tmp_path / "generators").mkdir()
    (tmp_path / "generators/twice.py").write_text(
        "from judge import family\n@family\ndef random(draw):\n    yield draw.case(n=9001, x=1)"
    )
    # Stored cases are tried by size, so these delay the failing one until the huge input has had its turn.
    for value in range(30):
        (tmp_path / f"cases/twice/passing-{value}.in").write_text(f"1\n{value}\n")
    output = judge("stress", *program, "--seed", 1, "--save", "small.in", status=1).stdout
    assert "Found WA on 9,002 numbers" in output
    assert (tmp_path / "small.in").read_text() == "1\n43.21\n"


def test_with_no_diagnosis_stress_says_which_stored_families_fail_and_pass(judge, solution, tmp_path):
    (tmp_path / "cases/twice/sample-1.in").write_text("1\n0\n")
    output = judge("stress", *solution("y = [v + 7 * (v > 9) for v in y]"), "--seed", 1, status=1).stdout
    assert "fails      added (1/1)\n  passes     sample\n  observed   off by 7" in output


def test_an_input_that_must_be_large_is_described_by_its_sizes(judge, solution, tmp_path):
    program = solution("y[0] += 5 * (n > 400)")
    (tmp_path / "references/twice.py").write_text(REFERENCE.replace("1, 40", "1, 500"))
    (tmp_path / "cases/twice/own.in").write_text(f"500\n{'0 ' * 500}\n")
    assert "too large to show (n = 401)" in judge("stress", *program, "--seed", 1, status=1).stdout


def test_the_least_input_is_shown_though_it_has_many_lines(judge):
    program = Path(__file__).parents[2] / "solutions/lstm/wrong/gate_order.py"
    output = judge("stress", program, "-p", "lstm", "--seed", 1, status=1).stdout
    assert "input      1 1 1\n" in output


def test_a_program_that_is_wrong_only_on_advisory_inputs_passes(judge, solution, tmp_path):
    program = solution("assert min(x) >= -50")
    output = judge("stress", *program, "--seconds", 2, "--save", "none.in").stdout
    assert "no failure" in output and "tried" in output and "--seed" in output
    assert {path.name for path in tmp_path.iterdir()} == {"references", "cases", "my twice.py"}


def test_shrinking_keeps_the_verdict(judge, solution):
    program = solution("y[0] += 5\nassert n < 3")
    output = judge("run", *program, status=1).stdout
    assert "A smaller input that also gets RE" in output
    assert judge(*command_after("reproduce", output), status=1).stdout.count("\nRE ") == 1


def test_run_does_not_wait_for_a_smaller_input_that_hangs(judge, solution):
    program = solution(f"{CLAMPS}\ntime.sleep(20 * (n < 30))")
    output = judge("run", *program, "--time-limit", 60, status=1).stdout
    assert "at most 2 s" in output and "WA" in output and "TLE" not in output
    assert "input      30\n" in output


@pytest.mark.parametrize("flag", ["--no-shrink", "-x"])
def test_shrinking_can_be_turned_off(judge, solution, flag):
    output = judge("run", *solution(CLAMPS), flag, status=1).stdout
    assert "smaller" not in output
    assert "worked out" in output


@pytest.mark.parametrize("command", ["run", "stress"])
def test_varying_output_is_flaky(judge, solution, command):
    program = solution("y[0] += 9 + int.from_bytes(os.urandom(4))")
    assert "output varies" in judge(command, *program, status=1).stdout


def test_a_timeout_is_shrunk_under_the_real_limit(judge, solution):
    program = solution("time.sleep(3 * (n > 1))")
    output = judge("stress", *program, "--time-limit", 0.15, "--seed", 1, status=1).stdout
    assert "time limit exceeded on an input of 3 numbers" in output and "over 0.45 s" in output


def test_a_program_that_does_not_build(judge, solution):
    assert "compilation error" in judge("stress", *solution("def"), status=1).stdout


@pytest.mark.parametrize("flags", [("--save", "my twice.py"), ("--seconds", "0")])
def test_wrong_calls(judge, solution, flags):
    assert flags[0] in judge("stress", *solution(CLAMPS), *flags, status=2).stderr


@pytest.mark.parametrize(
    ("mischief", "cue", "said"),
    [("", "searching", "interrupted"), ("y[0] += 5; time.sleep(0.5)", "Shrinking", "the best so far")],
)
def test_ctrl_c_gives_the_best_so_far(solution, tmp_path, mischief, cue, said):
    command = [sys.executable, "-m", "judge", "stress", *solution(mischief), "--save", "best.in"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as process:
        next(line for line in process.stdout if cue in line)
        process.send_signal(signal.SIGINT)
        output = process.stdout.read()
    assert process.returncode == 130 and said in output
    assert (tmp_path / "best.in").exists() == bool(mischief)
