"""`gen` must catch mistakes that no family was written for. The wrong programs here are written by hand."""

import json
import shutil
from fractions import Fraction

import pytest
from samples import ROOT, contents, write

pytestmark = pytest.mark.slow

NEIGHBOURS = """\
from judge import Fixed, Int, Line, Problem, Real, Text, exp


def formula(case):
    gap = case.x[:, None] - case.x
    near = (abs(gap) <= case.reach).sum(axis=1)
    density = exp(-gap * gap).sum(axis=1) / case.reach
    return locals()


problem = Problem(
    input=Text(Line(Int("n", 1, 9), Real("reach", 0.5, 10)), Line(Real("x", -100, 100, shape="n"))),
    formula=formula,
    output=Text(Line(Fixed("near", 0)), Line(Fixed("density", 3))),
    ties="either",
)
"""
RIGHT = """\
import math
import struct


def f32(v):
    return struct.unpack("f", struct.pack("f", v))[0]


reach = float(input().split()[1])
xs = [float(word) for word in input().split()]
print(*(sum(abs(a - b) <= reach for b in xs) for a in xs))
density = [sum(math.exp(-((a - b) ** 2)) for b in xs) / reach for a in xs]
print(*(f"{value:.3f}" for value in density))
"""
TERM = "math.exp(-((a - b) ** 2))"
WRONG = {
    "strict": ("<= reach", "< reach"),
    "tolerant": ("<= reach", "<= reach + 1e-8"),
    "single": (TERM, f"f32({TERM})"),
    "cut_off": (TERM, f"({TERM} if abs(a - b) < 4 else 0)"),
    "guarded": ("/ reach", "/ (reach + 1e-8)"),
}
HARMLESS = {
    "reversed": ("for b in xs) /", "for b in xs[::-1]) /"),
    "reciprocal": ("/ reach", "* (1 / reach)"),
    "power_of_two": (TERM, "2 ** (-(a - b) * (a - b) / math.log(2))"),
}
GENERATOR = """\
import random
import sys

random.seed(sys.argv[1])
n = random.randint(1, 9)
print(n, f"{random.uniform(0.5, 4):.2f}")
print(*(f"{random.uniform(-5, 5):.2f}" for _ in range(n)))
"""


def solutions(changes):
    return {f"{name}.py": RIGHT.replace(*change) for name, change in changes.items()}


def report_of(judge, folder, *command, status=None):
    judge(*command, "--json", "report.json", status=status, cwd=folder)
    return json.loads((folder / "report.json").read_text())


def by_name(report, field):
    return {each["path"].rpartition("/")[2][:-3]: each[field] for each in report["solutions"]}


def test_a_formula_alone_gives_a_suite_that_fails_subtle_mistakes_and_passes_rewrites(judge, tmp_path):
    write(tmp_path, {"references/near.py": NEIGHBOURS})
    write(tmp_path / "all", solutions(WRONG | HARMLESS))
    judge("gen", "--effort", 0.4)
    report = report_of(judge, tmp_path, "run", "all", "-p", "near", status=1)
    assert by_name(report, "verdict") == dict.fromkeys(WRONG, "WA") | dict.fromkeys(HARMLESS, "AC")
    named = by_name(report, "diagnoses")
    assert named["strict"] == ["wrong-comparison"] and named["guarded"] == ["extra-epsilon"]
    shown = judge("run", "all/strict.py", "-p", "near", "--no-shrink", status=1).stdout
    assert "near.py, line 6" in shown.splitlines()[2] and len(shown.splitlines()) <= 24


def test_the_same_holds_for_a_program_and_its_generator(judge, tmp_path):
    write(tmp_path, {"brute.py": RIGHT, "gen.py": GENERATOR})
    wrong = {name: WRONG[name] for name in ("strict", "cut_off")} | {"cut_off": (TERM, f"round({TERM}, 5)")}
    write(tmp_path / "all", solutions(wrong | HARMLESS))
    judge("new", "near", "--from", "brute.py", "--generator", "gen.py")
    judge("gen", "--effort", 0.5, "--count", 3)
    report = report_of(judge, tmp_path, "run", "all", "-p", "near", status=1)
    assert by_name(report, "verdict") == dict.fromkeys(wrong, "WA") | dict.fromkeys(HARMLESS, "AC")
    assert by_name(report, "diagnoses")["strict"] == ["wrong-comparison"]
    for path in (tmp_path / "cases/near").glob("mutant-killers-*.in"):
        count, reach, *xs = path.read_text().split()
        assert int(count) == len(xs) and 0.5 <= float(reach) <= 4
        assert all(abs(float(x)) <= 5 and len(x.partition(".")[2]) == 2 for x in xs)


def test_the_hunt_is_repeatable_raises_the_strength_and_keeps_clear_of_choices(judge, tmp_path):
    write(tmp_path, {"references/near.py": NEIGHBOURS})
    judge("gen", "--effort", 0, "--count", 2)
    weak = report_of(judge, tmp_path, "verify", status=0)["problems"][0]["strength"]
    judge("gen", "--effort", 0.15, "--family", "mutant-killers")
    first = contents(tmp_path / "cases")
    judge("gen", "--effort", 0.15, "--family", "mutant-killers")
    assert contents(tmp_path / "cases") == first
    strong = report_of(judge, tmp_path, "verify", status=0)["problems"][0]["strength"]
    assert weak["share"] < strong["share"] < 1
    assert strong["killed"] + len(strong["survivors"]) == strong["mutants"]
    lines = NEIGHBOURS.split("\n")
    assert all(each["source"] == lines[each["line"] - 1].strip() for each in strong["survivors"])
    found = list((tmp_path / "cases/near").glob("mutant-killers-*.in"))
    assert found
    for path in found:
        _, reach, *xs = map(Fraction, path.read_text().split())
        gaps = ((abs(abs(a - b) - reach), abs(a) + abs(b) + reach) for a in xs for b in xs)
        assert all(gap == 0 or gap > 100 * size * Fraction(1, 2**53) for gap, size in gaps)
    failed = judge("verify", "--min-strength", 100, status=1).stdout
    assert "near.py:7" in failed and "of the mutants are killed, below 100.0%" in failed


def test_verify_warns_of_answers_that_are_alike_and_still_passes(judge, tmp_path):
    lonely = NEIGHBOURS.replace('Real("reach", 0.5, 10)', 'Real("reach", 1e-9, 1e-8)')
    write(tmp_path, {"references/near.py": lonely.replace(', Line(Fixed("density", 3))', "")})
    judge("gen", "--family", "random")
    assert "of the answers are alike" in judge("verify").stdout


def test_a_mutant_that_never_ends_or_ends_the_process_is_only_killed(judge, tmp_path):
    brute = """\
import os
x = float(input())
steps = 0
while x > 1.5:
    x /= 2
    steps += 1
if steps < 0:
    os._exit(3)
print(steps, f"{x:.2f}")
"""
    write(tmp_path, {"brute.py": brute, "a.in": "90.5\n", "b.in": "3.25\n"})
    judge("new", "halving", "--from", "brute.py", "--sample", "a.in", "--sample", "b.in")
    judge("gen", "--effort", 0.05, "--count", 2)
    survivors = report_of(judge, tmp_path, "verify", status=0)["problems"][0]["strength"]["survivors"]
    changes = [each["change"] for each in survivors]
    assert "`False` for `steps < 0`" in changes
    assert "`True` for `steps < 0`" not in changes and "`pass` for `x /= 2`" not in changes


SUM = """\
from judge import Fixed, Int, Json, Line, Problem, Real, Text


def formula(case):
    return {"y": case.x.sum() + case.shift}


problem = Problem(
    input=Json(Real("shift", -9, 9), Real("x", -9, 9, shape="n"), implied=[Int("n", 1, 4)]),
    spellings=SPELLINGS,
    formula=formula,
    output=Text(Line(Fixed("y", 2))),
    ties="either",
    negative_zero="allowed",
)
"""
READERS = {
    "whole": "data = json.load(sys.stdin)",
    "layout": "data = json.loads(input())",
    "order": "data = dict(zip(('shift', 'x'), json.load(sys.stdin).values()))",
    "exponents": "data = json.load(sys.stdin, parse_float=lambda t: float(t.lower().split('e')[0]))",
    "long-numbers": "data = json.load(sys.stdin, parse_float=lambda t: float(t) * (len(t) < 40))",
    "negative-zero": "data = json.load(sys.stdin, parse_float=lambda t: float(t) + (t == '-0.0'))",
}


@pytest.mark.parametrize("is_declared", [True, False])
def test_each_declared_spelling_reaches_a_solution_and_no_other(judge, tmp_path, is_declared):
    spellings = list(READERS)[1:] if is_declared else []
    write(tmp_path, {"references/total.py": SUM.replace("SPELLINGS", repr(spellings))})
    ending = "print(f\"{sum(data['x']) + data['shift']:.2f}\")\n"
    write(
        tmp_path / "all",
        {f"{name}.py": f"import json, sys\n{way}\n{ending}" for name, way in READERS.items()},
    )
    families = [
        word for name in ["random", *(f"spelled-{each}" for each in spellings)] for word in ("--family", name)
    ]
    judge("gen", "--count", 3, *families)
    judge("verify")
    for _ in range(2):  # and again once the reference was edited, so that the ranges are worked out anew
        report = report_of(judge, tmp_path, "run", "all", "-p", "total")
        failing = {
            name: {c["family"] for c in cases if c["verdict"] != "AC"}
            for name, cases in by_name(report, "cases").items()
        }
        assert failing == {name: {f"spelled-{name}"} if name in spellings else set() for name in READERS}
        with (tmp_path / "references/total.py").open("a") as file:
            file.write("# edited\n")
    shutil.rmtree(tmp_path / "cases")
    if is_declared:
        shown = judge("stress", "all/layout.py", "-p", "total", "--seed", 1, status=1).stdout
        again = next(line.split()[2:] for line in shown.splitlines() if line.split()[0] == "reproduce")
        assert "flaky" not in shown and "RE " in judge(*again, status=1).stdout


@pytest.mark.parametrize(
    ("spellings", "message"), [("['hex']", "lists some of"), ("'layout'", "lists some of")]
)
def test_an_unknown_spelling_is_the_authors_error(judge, tmp_path, spellings, message):
    write(tmp_path, {"references/total.py": SUM.replace("SPELLINGS", spellings)})
    assert message in judge("gen", status=None).stderr


DESCENT = """\
steps, rate, pull = map(float, input().split())
x, y, last = 1.0, 2.0, 5.0
for _ in range(int(steps)):
    slope = x + pull * y
    x = x - rate * slope
    y = y - rate * slope * 0.5
    change, last = last - x, x
    if change > 3.9:
        break
print(f"{x:.4f} {y:.4f}", min((2, 1, 3), key=lambda each: (each * x > 2, each)))
"""
NAMED_IN_DESCENT = {
    "updated-too-early": ("rate * slope * 0.5", "rate * (x + pull * y) * 0.5"),
    "zero-taken-for-missing": ("x, y, last =", "pull = pull or 0.01\nx, y, last ="),
    "wrong-start": ("1.0, 2.0, 5.0", "1.0, 2.0, 0"),
    "wrong-tie-rule": ("(each * x > 2, each)", "each * x > 2"),
}


def test_mistakes_in_a_programs_variables_are_named(judge, tmp_path):
    inputs = ["3 0.1 0", "2 0.3 0.5", "4 0.2 0", "3 0.1 -0.9", "5 0.25 0.1", "1 0.5 0", "2 0.01 -0.5"]
    write(tmp_path, {"brute.py": DESCENT} | {f"data/{at}.in": f"{each}\n" for at, each in enumerate(inputs)})
    write(tmp_path / "all", {f"{name}.py": DESCENT.replace(*each) for name, each in NAMED_IN_DESCENT.items()})
    report = report_of(judge, tmp_path, "run", "all", "--reference", "brute.py", "--cases", "data", status=1)
    assert by_name(report, "diagnoses") == {name: [name] for name in NAMED_IN_DESCENT}


@pytest.mark.parametrize(
    ("problem", "name", "diagnosis"),
    [
        ("attention", "max_includes_hidden_keys.py", "maximum-over-masked"),  # it guards its division
        ("lstm", "tanh_saturates_early.cpp", "clamped-value"),  # one helper serves two calls
    ],
)
def test_a_mistake_is_named_where_no_single_edit_prints_the_same(judge, tmp_path, problem, name, diagnosis):
    path = ROOT / "benchmarks/blind/suites" / problem / "wrong" / name
    report = report_of(judge, tmp_path, "run", path, "-p", problem, "--no-shrink", status=1)
    assert report["solutions"][0]["diagnoses"] == [diagnosis]


ROWS = """\
from judge import Parser, Problem


def layout(read):
    for _ in range(read.size("n", 1, {most})):
        read.real("x", -9, 9, decimals=1)


problem = Problem(program="total.py", input=Parser(layout))
"""


@pytest.mark.parametrize(("most", "least"), [(70, 70), (10**9, 1000)])
def test_a_parsers_sizes_reach_their_bounds_where_that_is_affordable(judge, tmp_path, most, least):
    total = 'print(f"{sum(map(float, input().split()[1:])):.1f}")\n'
    write(tmp_path / "references", {"rows.py": ROWS.format(most=most), "total.py": total})
    judge("gen", "rows", "--family", "large-random")
    assert least <= max(int(path.read_text().split()[0]) for path in tmp_path.glob("cases/rows/*.in")) <= most


def test_a_function_taken_from_a_table_has_mutants_too(judge, tmp_path):
    source = 'import math\nACTS = [math.tanh]\nprint(f"{ACTS[0](float(input())):.4f}")\n'
    clamped = source.replace("float(input())", "min(float(input()), 3)")
    inputs = {f"data/{at}.in": f"{each}\n" for at, each in enumerate((0.5, 3.5, 4.5, 6))}
    write(tmp_path, {"brute.py": source, "clamped.py": clamped} | inputs)
    shown = judge("run", "clamped.py", "--reference", "brute.py", "--cases", "data", status=1).stdout
    assert "clamped-value" in shown
