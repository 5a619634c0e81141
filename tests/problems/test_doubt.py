"""Doubt is by cell, and by outcome: made-up output never passes."""

import json
import re

import numpy as np
import pytest
from problems.one_line import expected, passing, problem
from samples import write

import judge
from judge import Fixed, Int, Line, Problem, Real, Text, Word, arange, array, exp, floor, sqrt, stack, where
from judge.comparison.expected import Expected

WHOLE = Fixed("y", 0)


def test_a_floor_passes_its_two_outcomes_and_nothing_else():
    mean = problem(lambda x: floor(x.mean()), WHOLE)
    assert passing(mean, "1 2 3", "0", "1", "2", "3", "77") == ["1", "2"]
    assert judge.compare(mean, "1 2 3", "77").mismatch.message == "wrong value: a close choice allows 1 or 2"


def test_all_cells_follow_one_outcome():
    def formula(x):
        count = floor(x[0] * 10)
        return {"count": count, "rest": x[1] - count / 4, "other": x[1]}

    both = problem(formula, Fixed("count", 0), Fixed("rest", 2), Fixed("other", 2))
    outputs = ["3 4.25 5.00", "2 4.50 5.00", "3 4.50 5.00", "2 4.25 5.00", "2 4.50 5.01", "2 4.40 5.00"]
    assert passing(both, "0.3 5", *outputs) == outputs[:2]
    assert "must follow the same outcome" in judge.compare(both, "0.3 5", outputs[2]).mismatch.message
    assert judge.compare(both, "0.3 5", outputs[4]).mismatch.cell == "other"
    found = expected(both, "0.3 5")
    assert Expected.from_json(found.to_json()).paths == found.paths


def test_a_later_choice_is_followed_within_each_outcome_of_an_earlier():
    nested = problem(lambda x: floor(floor(x[0] * 10) * x[1]), WHOLE)
    assert passing(nested, "0.6 0.4", *"0123") == ["1", "2"]  # 6 * 0.4 is 2.4, and 5 * 0.4 is a tie again
    assert passing(nested, "0.7 0.4", *"0123") == ["2"]


def test_a_word_may_go_either_way():
    label = problem(lambda x: where(x * 3 > 0.3, 2, 0), Word("y", ["low", "middle", "high"]))
    assert passing(label, "0.1 1", "low high", "high high", "middle high", "low low") == [
        "low high",
        "high high",
    ]


def test_a_close_argmax_passes_each_contender():
    best = problem(lambda x: (x * array([3, 1, 1, 1])).argmax(), WHOLE)
    assert passing(best, "0.1 0.2 0.3 0.29", *"0123") == ["0", "2"]


def test_an_order_and_what_it_picks_go_together():
    def formula(x):
        order = (x * array([3, 1, 1])).argsort()
        return {"order": order, "picked": array([10, 20, 30])[order]}

    ranked = problem(formula, Fixed("order", 0), Fixed("picked", 0))
    outputs = ["2 0 1 30 10 20", "2 1 0 30 20 10", "2 1 0 30 10 20", "2 0 0 30 10 10", "0 1 2 10 20 30"]
    assert passing(ranked, "0.1 0.3 0.2", *outputs) == outputs[:2]


def test_the_same_steps_on_equal_numbers_give_a_true_tie():
    assert passing(problem(lambda x: (exp(x) / exp(x).sum()).argmax(), WHOLE), "0.1 0.7 0.7", *"012") == ["1"]
    assert passing(problem(lambda x: (exp(x) == exp(x).max()).sum(), WHOLE), "0.1 0.7", *"012") == ["1"]
    many = " ".join(["0.3"] * 100)
    assert passing(problem(lambda x: floor(x * 10).sum(), WHOLE), many, "200", "250", "300") == ["200", "300"]


def test_equal_sums_need_not_tie():
    rows = problem(lambda x: x.reshape(2, 3).sum(1).argmax(), WHOLE)
    assert passing(rows, "0.1 0.2 0.4 0.1 0.2 0.4", *"012") == ["0", "1"]


def test_branches_that_agree_never_fork():
    relu = problem(lambda x: where(x * 3 - 0.3 > 0, x * 3 - 0.3, 0))
    found = expected(relu, "0.1 0.1000000000000000001 2")
    assert (found.paths, found.widened, found.advisory) == ([], {}, None)


def test_past_the_cap_a_range_holds_every_outcome():
    tenths = np.arange(1, 21)
    text, floors = (
        " ".join(f"{each / 10}" for each in [*tenths, 5.5]),
        problem(lambda x: floor(x * 10), WHOLE),
    )
    lower, right = (" ".join(map(str, each)) for each in (tenths - (tenths % 5 != 0), tenths))
    outputs = [f"{lower} 5", f"{right} 5", f"{right} 6", f"77 {right[2:]} 5"]
    assert passing(floors, text, *outputs) == outputs[:2]


def test_only_a_possible_crash_makes_the_case_advisory():
    inverse = problem(lambda x: 1 / (x * 3 - 0.3))
    assert re.search(
        r"may crash or overflow at test_doubt.py, line \d+",
        expected(inverse, "0.10000000000000001 5").advisory,
    )
    assert expected(problem(lambda x: 1 / floor(x * 10)), "0.1 5").advisory
    assert not expected(problem(lambda x: 1 / floor(x * 10)), "0.2 5").advisory
    assert not expected(problem(lambda x: where(x > 0, sqrt(x), floor(x * 10))), "-0.3 4").advisory


def test_a_choice_inside_a_form_excuses_only_the_cells_that_it_reaches():
    form = {"y": lambda x: where(x * 3 / 3 <= 0.1, x, where(x < 1, -1, x))}
    found = expected(problem(lambda x: x + 0, forms=[form]), "0.1 7")
    assert (found.excused, found.advisory) == ({0}, None)


@pytest.mark.parametrize("n", [250_000, 10**9])
@pytest.mark.parametrize("precision", ["float64", "float32"])
@pytest.mark.parametrize(
    "formula",
    [
        lambda n, x: n * (n + 1) * (n + 2) // 6,
        lambda n, x: array(n) * (array(n) + 1) * (array(n) + 2) // 6,
        lambda n, x: where(x > 0, array(n) * (n + 1) * (n + 2) // 6, 0) + where(x < 0, 1, 0),
    ],
)
def test_integer_arithmetic_is_exact(formula, n, precision):
    tetrahedral = Problem(
        input=Text(Line(Int("n", 1, 10**9), Real("x", 0, 1))),
        formula=lambda case: {"y": formula(case.n, case.x)},
        output=Text(Line(WHOLE)),
    )
    outputs = [str(n * (n + 1) * (n + 2) // 6 + off) for off in (0, 1, -1)]
    assert passing(tetrahedral, f"{n} 0.3", *outputs, precision=precision) == outputs[:1]


def test_a_modular_hash_is_exact_and_then_meets_a_real_number():
    def formula(x):
        total = array(7)
        for each in arange(1, 30):
            total = (total * 1_000_000_000_039 + each) % (2**61 - 1)
        return {"total": total, "y": total * x[0]}

    total = 7
    for each in range(1, 30):
        total = (total * 1_000_000_000_039 + each) % (2**61 - 1)
    outputs = [
        f"{total} {total * 0.5:.2f}",
        f"{total + 1} {total * 0.5:.2f}",
        f"{total} {total * 0.5000000000001:.2f}",
    ]
    assert passing(problem(formula, Fixed("total", 0), Fixed("y", 2)), "0.5", *outputs) == outputs[:1]


def test_zeros_fail_a_large_product_at_float32():
    a, b = np.random.default_rng(0).normal(size=(2, 64, 512)).round(3)
    text = " ".join(f"{each:.3f}" for each in np.ravel([a, b]))
    product = problem(
        lambda x: x.reshape(2, 64, 512)[0] @ x.reshape(2, 64, 512)[1].T,
        Fixed("y", 4),
        precision="float32",
        negative_zero="allowed",
    )
    sound = a.astype(np.float32) @ b.astype(np.float32).T
    outputs = [
        " ".join(f"{each:.4f}" for each in cells.ravel()) for cells in (sound, 0 * a[:, :64], sound * 1.01)
    ]
    assert passing(product, text, *outputs) == outputs[:1]


def test_the_terms_of_a_product_are_no_cells():
    assert (judge.ones((300, 300)) * 0.5 @ judge.ones((300, 300))).shape == (300, 300)


CHAOS = """from judge import Fixed, Line, Problem, Real, Text, stack


def formula(case):
    x, steps = case.x, []
    for _ in range(100):
        x = 3.9 * x * (1 - x)
        steps.append(x)
    return {"y": stack(steps)}


problem = Problem(input=Text(Line(Real("x", 0.1, 0.9))), formula=formula, output=Text(Line(Fixed("y", 4))))
"""
LOGISTIC = """x, steps = float(input()), []
for _ in range(100):
    x = x * (1 - x) * {}
    steps.append(f"{{x:.4f}}")
print(*steps)
"""


def test_a_chaotic_loop_is_judged_until_its_errors_grow_and_reports_the_line(judge, tmp_path):
    write(
        tmp_path,
        {
            "references/chaos.py": CHAOS,
            "right.py": LOGISTIC.format(3.9),
            "wrong.py": LOGISTIC.format("3.9000001"),
        },
    )
    judge("add", "chaos", "-", stdin="0.3\n")
    cause = "float64 cannot bound y on this input: rounding errors grow at chaos.py, line 7"
    note = rf"(\d+) cells excused, since {cause}"
    shown = judge(
        "run", "-p", "chaos", "right.py", "--json", "r.json", "--junit", "r.xml", "--html", "r.html"
    ).stdout
    cells = int(re.search(note, shown)[1])
    (case,) = json.loads((tmp_path / "r.json").read_text())["solutions"][0]["cases"]
    assert 30 < cells < 60 and (case["excused"], case["advisory"]) == (cells, False)
    assert all("chaos.py, line 7" in (tmp_path / name).read_text() for name in ("r.json", "r.xml", "r.html"))
    assert "WA" in judge("run", "-p", "chaos", "wrong.py", "--no-shrink", status=1).stdout
    # The answer itself is not compared cell by cell, so its count comes from the manifest.
    (tmp_path / "echo.py").write_text(
        f"print({(tmp_path / 'cases/chaos/added-1.ans').read_text().strip()!r})"
    )
    assert int(re.search(note, judge("run", "-p", "chaos", "echo.py").stdout)[1]) == cells
    assert f"{cells}.0% of a case's cells are excused" in judge("verify", status=1).stdout


def test_a_case_with_no_judged_cell_is_no_evidence_and_excuses_no_crash():
    def last(x):
        for _ in range(100):
            x = 3.9 * x * (1 - x)
        return stack([x / 3])

    found = expected(problem(last), "0.3")
    assert "rounding errors grow at test_doubt.py" in found.excuse
    assert (found.judged, found.advisory) == (0, None)
