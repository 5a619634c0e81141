"""A pass needs evidence, many close choices give a range, and digits mean what the author meant."""

import json
from xml.etree import ElementTree

import pytest
from tracing.shelf import Shelf, output_of

import judge as api
from judge.comparison.compare import compare

XS = "import math\nxs = list(map(float, input().split()))\n"
PROGRAMS = {
    "pairs": "print(sum(a + b <= 5.0 for i, a in enumerate(xs) for b in xs[:i]))",
    "jumps": "print('jumps:', *[i for i in range(1, len(xs)) if abs(xs[i] - xs[i - 1]) > 0.1])",
    "guarded": "w = 0.0\nfor t in range(1, 61):\n    g = xs[0] * w - xs[1]\n    size = math.sqrt(g * g)\n"
    "    if size >= 1e-10:\n        w -= 0.2 / math.sqrt(t) * (g / size)\nprint(f'{w:.6f}')",
    "bisection": "low, high = 0.0, 100.0\nfor _ in range(200):\n    middle = (low + high) / 2\n"
    "    low, high = (middle, high) if middle * middle < xs[0] else (low, middle)\nprint(f'{low:.6f}')",
    "loan": "print(xs[0] / sum((1 + xs[1]) ** -k for k in range(1, 7)))",
    "cancelled": "print(sum(xs))",
    "cents": "print(round(xs[0] * 3, 2))",
    "inner": "print(f'x={xs[0] / 8:.2f}ms')",
    "chaotic": "for _ in range(200):\n    xs[0] = 3.9 * xs[0] * (1 - xs[0])\nprint(f'{xs[0]:.3f}')",
    "half_up": "from decimal import *\n"
    "print((Decimal(str(xs[0])) / 2).quantize(Decimal('0.01'), ROUND_HALF_UP))",
}
TENTHS = [(7 * k * k + 3 * k) % 51 for k in range(60)]
WALK = [200 + (k * k * 7) % 5 for k in range(40)]


def spelled(tenths):
    return " ".join(f"{each / 10:.1f}" for each in tenths) + "\n"


@pytest.fixture(scope="module")
def shelf(tmp_path_factory):
    return Shelf(tmp_path_factory.mktemp("shelf"), {name: XS + each for name, each in PROGRAMS.items()})


def test_a_count_of_many_close_choices_lies_between_its_two_ends(shelf):
    sums = [a + b for i, a in enumerate(TENTHS) for b in TENTHS[:i]]
    least, most = sum(each < 50 for each in sums), sum(each <= 50 for each in sums)
    assert most - least > 10
    outputs = [least, most, least - 10, most + 1, 99999, "many", f"{most}.0"]
    assert shelf.passing("pairs", spelled(TENTHS), *map(str, outputs)) == [str(least), str(most)]


def test_a_list_that_close_choices_lengthen_keeps_its_outline(shelf):
    def listed(least):
        return " ".join(["jumps:", *(str(i) for i in range(1, 40) if abs(WALK[i] - WALK[i - 1]) >= least)])

    expected = shelf.expected("jumps", spelled(WALK))
    assert not expected.advisory
    verdicts = [compare(expected, each).verdict for each in (listed(1), listed(2), "jumps: 77", "", "none")]
    assert verdicts == ["AC", "AC", "WA", "WA", "WA"]


@pytest.mark.parametrize(("name", "text"), [("guarded", "24.3 5.6\n"), ("bisection", "7.3\n")])
def test_digits_that_settle_are_sharp_and_no_crash_is_feared(shelf, name, text):
    expected = shelf.expected(name, text)
    assert expected.answer == output_of(XS + PROGRAMS[name], text)
    assert (expected.advisory, expected.judged, expected.widened) == (None, 1, {})


def test_a_number_in_full_is_held_to_nine_digits(shelf):
    closed = 1128.02 * 0.0053 / (1 - 1.0053**-6)
    right = [repr(closed), f"{closed:.10f}"]
    assert shelf.passing("loan", "1128.02 0.0053\n", *right, f"{closed:.4f}", repr(closed + 1e-5)) == right
    assert shelf.passing("cancelled", "1000 -1000\n", "0.0", "1e-13", "1e-5") == ["0.0", "1e-13"]
    assert shelf.passing("cents", "1234567890.11\n", "3703703670.33", "3703703670.34") == ["3703703670.33"]


def test_a_number_inside_a_word_has_its_range(shelf):
    assert shelf.passing("inner", "1\n", "x=0.12ms", "x=0.13ms", "x=0.14ms", "x=0.13s") == [
        "x=0.12ms",
        "x=0.13ms",
    ]


def test_an_excused_number_must_still_be_one(shelf):
    assert shelf.passing("chaotic", "0.4\n", "0.111", "word", "0.1", "") == ["0.111"]
    assert compare(shelf.expected("chaotic", "0.4\n"), "0.111").lacks_evidence


def test_a_rule_that_is_spelled_out_holds_on_ties_that_floats_hold_and_at_exact_on_all(shelf):
    def passes(text, output, precision):
        return api.compare(shelf.problem, shelf.input("half_up", text), output, precision=precision).passed

    assert not passes("2.25\n", "1.12", "float64")
    assert passes("2.21\n", "1.10", "float64")
    assert not passes("2.21\n", "1.10", "exact")
    assert passes("2.21\n", "1.11", "exact")


def test_a_tolerance_frees_the_decimals(tmp_path):
    programs = {"third": XS + "print(f'{xs[0] / 3:.10f}')", "short": XS + "print(f'at {xs[0] / 3:.2f}s')"}
    loose = Shelf(tmp_path, programs, abs_tol=1e-6)
    right = ["0.33333333", "3.333333e-01"]
    assert loose.passing("third", "1\n", *right, "0.3333", "0.333335") == right
    assert loose.passing("short", "1\n", "at 0.33s", "at 0.3333333s", "at 0.34s") == [
        "at 0.33s",
        "at 0.3333333s",
    ]


@pytest.mark.slow
def test_no_verdict_reaches_every_way_out(judge, tmp_path):
    (tmp_path / "ref.py").write_text(XS + PROGRAMS["chaotic"])
    (tmp_path / "gen.py").write_text("import sys\nprint(f'0.{int(sys.argv[1]) % 800 + 101}1')")
    (tmp_path / "any.py").write_text("print('0.500')")
    (tmp_path / "crash.py").write_text("raise SystemExit(1)")
    (tmp_path / "1.in").write_text("0.4\n")
    judge("new", "map", "--from", "ref.py", "--generator", "gen.py")
    judge("gen", "map", "--family", "random", "--count", 3)
    reports = ("--json", "r.json", "--junit", "r.xml", "--html", "r.html")
    shown = judge("run", "ref.py", "-p", "map", *reports, status=2).stdout
    assert "NV  ref.py: no verdict" in shown and "ref.py, line 4" in shown
    (solution,) = json.loads((tmp_path / "r.json").read_text())["solutions"]
    assert (solution["verdict"], solution["judged"]) == ("NV", 0)
    assert ElementTree.parse(tmp_path / "r.xml").find(".//error").get("type") == "NV"
    assert "No verdict" in (tmp_path / "r.html").read_text()
    assert "1 RE, 1 NV" in judge("run", "any.py", "crash.py", "-p", "map", status=2).stdout
    assert judge("diff", "map", "1.in", "-", stdin="0.500\n", status=2).stdout.startswith("NV")
    assert "NV  ref.py" in judge("stress", "ref.py", "-p", "map", "--seconds", 2, status=2).stdout
    assert judge("verify", "map", status=2).stdout.startswith("NV")
    result = api.grade(tmp_path / "any.py", api.load("map", workspace=tmp_path))
    assert (result.verdict, result.passed) == ("NV", False)


def test_a_pass_on_part_of_a_suite_says_how_large_it_was(judge, tmp_path):
    (tmp_path / "ref.py").write_text(XS + PROGRAMS["chaotic"] + "\nprint(f'{xs[1]:.1f} {xs[1] * 2:.1f} 7')")
    (tmp_path / "inputs").mkdir()
    (tmp_path / "inputs/1.in").write_text("0.4 1.5\n")
    assert (
        "75% of the suite was judged"
        in judge("run", "ref.py", "--reference", "ref.py", "--cases", "inputs").stdout
    )


def test_answer_says_when_the_program_itself_prints_something_else(judge, tmp_path):
    (tmp_path / "ref.py").write_text(XS + "print(int(xs[0] + xs[1] > xs[2]))")
    judge("new", "above", "--from", "ref.py")
    done = judge("answer", "above", stdin="0.1 0.2 0.3\n")
    assert done.stdout == "0\n" and "ref.py prints 1 for 0" in done.stderr
    assert not judge("answer", "above", stdin="0.1 0.2 0.4\n").stderr


@pytest.mark.parametrize(
    ("formula", "mistaken", "said"),
    [
        ("f'{xs[0] * 1e-10:.1e}'", "f'{xs[0] * 1e-11:.1e}'", "10 times too small"),
        ("2 * sum(x * x for x in xs) / len(xs)", "sum(x * x for x in xs) / len(xs)", "wrong-constant"),
    ],
)
def test_a_diagnosis_names_only_what_gives_these_digits(judge, tmp_path, formula, mistaken, said):
    (tmp_path / "ref.py").write_text(f"{XS}print({formula})")
    (tmp_path / "sol.py").write_text(f"{XS}print({mistaken})")
    (tmp_path / "inputs").mkdir()
    for name, text in enumerate(["2.2 1.3 0.4", "3.1 0.7", "1.7 2.9 5.3 0.1"]):
        (tmp_path / f"inputs/{name}.in").write_text(f"{text}\n")
    shown = judge(
        "run", "sol.py", "--reference", "ref.py", "--cases", "inputs", "--no-shrink", status=1
    ).stdout
    assert said in shown and "off-by-one" not in shown and "one step" not in shown
