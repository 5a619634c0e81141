"""A reference that cannot be traced gets its ranges from nudged inputs."""

import subprocess
import sys
import venv

import pytest
from samples import needs
from tracing.shelf import Shelf

from judge.comparison.compare import compare
from judge.references import nudging

XS = "import sys\nwords = input().split()\nxs = list(map(float, words))\n"
PROGRAMS = {
    "mean": "print(f'{sum(xs) / len(xs):.2f}')",
    "close": "print(sum(abs(a - b) <= 0.1 for i, a in enumerate(xs) for b in xs[:i]))",
    "above": "print(sum(x > 0.5 for x in xs))",
    "distinct": "print(len(set(xs)), xs.index(max(xs)))",
    "full": "print(sum(xs) / 3)",
    "tail": "print(1 - (1 - xs[0]))",
    "echo": "print(words[0], f'{xs[1]:.1f}')",
    "checked": "assert f'{sum(xs):.14f}' == '1.00000000000000'\nprint(f'{xs[0]:.1f}')",
    "root": "print(f'{__import__(\"math\").sqrt(xs[0] + xs[1] - xs[2]):.2f}')",
}


@pytest.fixture(scope="module")
def shelf(tmp_path_factory):
    programs = {name: XS + each for name, each in PROGRAMS.items()}
    return Shelf(tmp_path_factory.mktemp("shelf"), programs, traced=False)


@pytest.mark.parametrize(
    ("name", "text", "verdicts"),
    [
        ("mean", "10.42 10.43", {"10.42": "AC", "10.43": "AC", "10.44": "WA", "10.425": "WA"}),
        ("mean", "10.42 10.45 10.45", {"10.44": "AC", "10.43": "WA"}),
        ("mean", "0.125 0.125", {"0.12": "AC", "0.13": "AC", "0.14": "WA"}),
        ("mean", "1 0 0 0 0 0 0 0", {"0.12": "AC", "0.13": "NV", "0.14": "WA"}),
        ("close", "0.1 0.2 0.3 0.4 0.6 0.7 0.8", {"0": "AC", "5": "AC", "99": "WA"}),
        ("above", "0.5 0.5 0.7", {"1": "AC", "3": "WA"}),
        ("distinct", "0.7 0.3 0.7", {"2 0": "AC", "3 0": "WA", "2 2": "WA"}),
        ("full", "0.1 0.6 0.3", {"0.3333333333": "AC", "0.33333": "WA"}),
        ("tail", "0.000000021", {"2.1e-08": "AC", "2.1001e-08": "WA"}),
        ("echo", "0.30 0.7", {"0.30 0.7": "AC", "0.3 0.7": "WA"}),
        ("checked", "0.3 0.7", {"0.3": "AC", "0.9": "WA"}),
    ],
)
def test_ties_go_either_way_and_equal_numbers_stay_equal(shelf, name, text, verdicts):
    expected = shelf.expected(name, f"{text}\n")
    assert expected.untraced and not expected.advisory
    assert {output: compare(expected, output).verdict for output in verdicts} == verdicts


def test_a_crash_is_excused_only_if_the_reference_has_it_too(shelf):
    assert shelf.expected("root", "0.1 0.2 0.3\n").advisory
    assert not shelf.expected("root", "0.1 0.3 0.3\n").advisory


def test_an_input_costs_at_most_ten_runs(shelf, monkeypatch):
    runs, run = [], nudging.run_reference
    monkeypatch.setattr(nudging, "run_reference", lambda *args: runs.append(1) or run(*args))
    shelf.expected("full", "0.5 0.3 7.1\n")
    assert 1 + len(runs) == 10


@needs("g++")
def test_a_reference_in_cpp_takes_a_tolerance_inside_words(judge, tmp_path):
    (tmp_path / "ref.cpp").write_text('#include <cstdio>\nint main() { puts("x=10.43,5.79"); }')
    (tmp_path / "1.in").write_text("1\n")
    judge("new", "pair", "--from", "ref.cpp", "--sample", "1.in", "--abs-tol", 0.02, "--rel-tol", 1e-9)
    judge("diff", "pair", "1.in", "-", stdin="x=10.42,5.791\n")
    judge("diff", "pair", "1.in", "-", stdin="x=10.40,5.79\n", status=1)


def test_a_problem_remembers_its_python_and_its_data(judge, tmp_path):
    venv.create(tmp_path / "env")
    site = "import site; print(site.getsitepackages()[0])"
    packages = subprocess.check_output([tmp_path / "env/bin/python", "-c", site], text=True).strip()
    with open(f"{packages}/only_here.py", "w") as file:
        file.write("def scaled(x, k):\n    return x * k\n")
    (tmp_path / "k.txt").write_text("3")
    (tmp_path / "ref.py").write_text(
        "import only_here\nprint(f\"{only_here.scaled(float(input()), float(open('k.txt').read())):.1f}\")"
    )
    (tmp_path / "1.in").write_text("1.1\n")
    new = ("new", "scaled", "--from", "ref.py", "--sample", "1.in")
    assert "only_here with --python" in judge(*new, status=2).stderr
    assert not (tmp_path / "references").exists()
    assert "tracing ends at ref.py, line 1" in judge(*new, "--python", "env").stdout
    assert judge("answer", "scaled", stdin="2.1\n").stdout == "6.3\n"
    judge("gen", "scaled", "--family", "sample", "--python", sys.executable)


def test_new_shows_the_authors_own_line(judge, tmp_path):
    (tmp_path / "ref.py").write_text("import statistics\n\nprint(statistics.stdev([float(input())]))\n")
    (tmp_path / "1.in").write_text("1.1\n")
    message = judge("new", "spread", "--from", "ref.py", "--sample", "1.in", status=2).stderr
    assert (
        '"ref.py", line 3' in message
        and "print(statistics.stdev(" in message
        and "StatisticsError" in message
    )
