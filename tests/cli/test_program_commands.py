"""Every command, and the other ways in, on a problem whose reference is a program."""

import re
import shutil
import subprocess
import sys

import pytest
from hypothesis import find, settings
from samples import ROOT

import judge as api

pytestmark = [pytest.mark.xdist_group("program-commands"), pytest.mark.slow]

BRUTE = """from parts import mean
input()
x = list(map(float, input().split()))
print("mean", f"{mean(x):.2f}")
print(sum(value > mean(x) for value in x))
"""
CPP = """#include <cstdio>
int main() {
    int n, above = 0;
    double x[9], sum = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%lf", x + i), sum += x[i];
    for (int i = 0; i < n; i++) above += x[i] * n > sum;
    printf("mean %.2f\\n%d\\n", sum / n, above);
}
"""
FILES = {
    "brute.py": BRUTE,
    "parts.py": "def mean(x):\n    return sum(x) / len(x)\n",
    "gen.py": "import random, sys\nrandom.seed(sys.argv[1])\nn = random.choice([3, 20, 30, 40])\nprint(n)\n"
    "print(*(f'{random.uniform(-9, 9):.2f}' for _ in range(n)))\n",
    "right.py": BRUTE.replace("mean(x)", "mean(x[::-1])"),
    "wrong.py": BRUTE.replace("{mean(x)", "{mean([min(value, 5) for value in x])"),
    "crash.py": "input()\nprint(1 / 0)\n",
    "brute.cpp": CPP,
    "data/tie.in": "2\n0.1 0.15\n",
    "data/large.in": "3\n1.5 7.25 -2.1\n",
}
MINE = ["-p", "means"]


def write(folder):
    for name, text in FILES.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)


@pytest.fixture(autouse=True)
def files(tmp_path):
    write(tmp_path)


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    folder = tmp_path_factory.mktemp("means")
    write(folder)
    for command in ("new means --from brute.py --generator gen.py", "gen means --count 2 --effort 0"):
        subprocess.run([sys.executable, "-m", "judge", *command.split()], cwd=folder, check=True)
    for kind, name in (("accepted", "right.py"), ("wrong", "wrong.py")):
        kept = folder / "solutions/means" / kind
        kept.mkdir(parents=True)
        (kept / name).write_text(FILES[name].replace("from parts import mean\n", FILES["parts.py"]))
    return folder


def test_a_generated_suite_tells_right_from_wrong_and_verifies(judge, workspace):
    assert (workspace / "references/means/parts.py").is_file()
    assert "passes and 1 wrong one fails" in judge("verify", "means", cwd=workspace).stdout


def test_the_api(workspace):
    problem, tie = api.load("means", workspace=workspace), FILES["data/tie.in"]
    assert api.answer(problem, "2\n1 2.5\n") == "mean 1.75\n1\n"
    verdicts = [api.compare(problem, tie, f"mean 0.1{digit}\n1\n").verdict for digit in "1234"]
    assert verdicts == ["WA", "AC", "AC", "WA"]
    assert not api.grade(workspace / "wrong.py", problem).passed
    found = find(api.inputs(problem), lambda text: len(text.split()) > 9, settings=settings(max_examples=30))
    assert len(found.split()) == int(found.split()[0]) + 1


def test_the_pytest_plugin(workspace):
    command = [sys.executable, "-m", "pytest", "--judge", "-q", "-k", "accepted or wrong or case[random-1]"]
    assert "3 passed" in subprocess.run(command, cwd=workspace, capture_output=True, text=True).stdout


def test_an_export_says_what_it_cannot_carry_and_keeps_the_ranges(judge, workspace, tmp_path):
    out = tmp_path / "out"
    done = judge("export", "means", "--format", "oj", "--out", out, "--cases", "data", cwd=workspace)
    assert "does not travel" in done.stdout + done.stderr
    tie = next(path for path in out.rglob("*.in") if path.read_text() == FILES["data/tie.in"])

    def passes(mean):
        (tmp_path / "output").write_text(f"mean {mean}\n1\n")
        command = [
            sys.executable,
            "checker/main.py",
            "--oj",
            tie,
            tmp_path / "output",
            tie.with_suffix(".out"),
        ]
        return subprocess.run(command, cwd=out, capture_output=True).returncode == 0

    assert list(map(passes, ["0.12", "0.13", "0.14"])) == [True, True, False]


def test_stress_finds_a_failure_and_shrinks_it(judge, tmp_path):
    given = ["--reference", "brute.py", "--generator", "gen.py", "--seed", "1"]
    shown = judge("stress", "wrong.py", *given, status=1).stdout
    found = int(re.search(r"Found WA on (\d+) numbers", shown)[1])
    count, *values = re.search(r"input +(\d+\n.*)", shown)[1].split()
    assert int(count) == len(values) < found - 1 and any(each.endswith(".00") for each in values)


def test_without_inputs_answer_and_diff_work_and_gen_says_what_it_needs(judge):
    judge("new", "means", "--from", "brute.py")
    assert judge("answer", "means", "data/large.in").stdout == "mean 2.22\n1\n"
    assert "0.12" in judge("diff", "means", "data/tie.in", "-", stdin="mean 0.14\n1\n", status=1).stdout
    assert "generator" in judge("gen", "means", status=2).stderr


def test_a_reference_takes_its_inputs_from_a_folder_a_problem_or_a_generator(judge, workspace):
    given = ["--no-shrink", "--reference", "brute.py"]
    assert "2 cases" in judge("run", "right.py", *given, "--cases", "data").stdout
    judge("run", "right.py", "--reference", "wrong.py", *MINE, "--no-shrink", cwd=workspace, status=1)
    assert "20" in judge("run", "right.py", *given, "--generator", "gen.py").stdout
    assert "--cases" in judge("run", "right.py", *given, status=2).stderr


def test_a_reference_in_another_language_is_a_black_box(judge):
    command = ["run", "wrong.py", "--reference", "brute.cpp", "--cases", "data"]
    assert "not traced" in judge(*command, status=1).stdout
    judge(*command, "--abs-tol", "1")


@pytest.mark.parametrize(
    ("role", "options"),
    [
        ("reference", ["--reference", "crash.py", "--cases", "data"]),
        ("generator", ["--reference", "brute.py", "--generator", "crash.py"]),
    ],
)
def test_the_crash_of_an_authors_program_is_never_a_verdict(judge, role, options):
    done = judge("run", "right.py", *options, status=2)
    assert f"the {role} crash.py" in done.stderr and "Error" in done.stderr
    assert "WA" not in done.stdout and "RE" not in done.stdout


def test_a_users_problem_takes_nothing_from_a_built_in_example_of_its_name(judge, tmp_path):
    judge("new", "k-means")
    (tmp_path / "generators/k-means.py").unlink()
    shutil.rmtree(tmp_path / "solutions/k-means/wrong")
    assert "there are no cases" in judge("run", "solutions/k-means/accepted/plain.py", status=2).stderr
    judge("gen", "--family", "sample")
    assert "1 right solution passes and 0 wrong ones fail" in judge("verify").stdout


def test_a_reference_takes_the_inputs_of_a_stored_suite(judge):
    program, cases = ROOT / "references/k-means/lloyd.py", ROOT / "cases/k-means"
    shown = judge("run", program, "--reference", program, "--cases", cases, "--case", "sample").stdout
    assert "1 case passed" in shown


SEED_FAULTS = {
    "random.seed(1)": "the same input for every seed",
    "pass": "different inputs for one seed",
    "random.seed(sys.argv[1])": None,
}


@pytest.mark.parametrize(("seeding", "warning"), SEED_FAULTS.items())
def test_every_command_warns_of_a_generator_that_ignores_its_seed(judge, tmp_path, seeding, warning):
    (tmp_path / "gen.py").write_text(FILES["gen.py"].replace("random.seed(sys.argv[1])", seeding))
    given = ["right.py", "--reference", "brute.py", "--generator", "gen.py"]
    assert "copies" in judge("new", "means", "--from", "brute.py", "--generator", "gen.py").stdout
    outputs = [
        judge("run", *given),
        judge("stress", *given, "--seconds", 4),
        judge("gen", "means", "--family", "random", "--count", 1),
        judge("verify", "means"),
    ]
    for done in outputs:
        assert warning in done.stdout if warning else "Seed its" not in done.stdout
    assert "solutions/means/accepted/" in outputs[-1].stdout


def test_stress_fails_a_solution_that_a_stored_case_fails(judge, tmp_path):
    (tmp_path / "rare.py").write_text(BRUTE.replace("print(sum(", "print((len(x) == 2) + sum("))
    judge("new", "means", "--from", "brute.py", "--generator", "gen.py")
    judge("add", "means", "data/tie.in")
    assert "from added" in judge("stress", "rare.py", *MINE, status=1).stdout


def test_one_wrong_zero_is_too_little_to_name_a_mistake(judge, tmp_path):
    (tmp_path / "spread.py").write_text(
        'a, b = map(float, input().split())\nprint(f"{a * b - a * 3.5 + b:.2f}")\n'
    )
    (tmp_path / "zero.py").write_text('print("0.00")\n')
    (tmp_path / "one").mkdir()
    (tmp_path / "one/1.in").write_text("2.5 3.5\n")
    done = judge("run", "zero.py", "--reference", "spread.py", "--cases", "one", status=1)
    assert "WA" in done.stdout and "diagnosis" not in done.stdout
