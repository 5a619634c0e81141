"""Where the radius is zero, where it is infinite, and what range follows from it."""

from decimal import Decimal

import numpy as np
import pytest
from numerics.formulas import answer, radius, reach, read, rounded

from judge.numerics.answers import Target, round_cells
from judge.numerics.decimals import plain
from judge.numerics.functions import (
    argsort,
    array,
    concatenate,
    cos,
    erf,
    exp,
    floor,
    log,
    maximum,
    round_half_away,
    round_half_even,
    sigmoid,
    sin,
    sort,
    sqrt,
    stack,
    take_along_axis,
    tanh,
    where,
)  # fmt: skip
from judge.numerics.precisions import FLOAT32, FLOAT64
from judge.numerics.ranges import accepted_range, is_blunt
from judge.numerics.rounding import Range
from judge.problems.printed_digits import FixedDecimals


def spelled(*values):
    return read([plain(Decimal(each)) for each in values])


EIGHTHS, TENTHS, ZERO = read("0.125 -1.5 3 0.25"), read("0.1 0.7 -0.3 0.7"), read("0")

EXACT = {
    "reading": EIGHTHS,
    "sums and products": (EIGHTHS * EIGHTHS + 1).cumsum() @ EIGHTHS,
    "division by a power of two": EIGHTHS.mean() / 0.25,
    "a whole power": EIGHTHS**3,
    "the root of a square": sqrt(EIGHTHS * EIGHTHS),
    "zero times anything": ZERO * exp(TENTHS) + ZERO / TENTHS,
    "functions at zero": exp(ZERO) + sin(ZERO) + cos(ZERO) + tanh(ZERO) + erf(ZERO) + sigmoid(ZERO),
    "log of one": log(ZERO + 1),
    "an input less itself": (TENTHS - TENTHS.max())[1],
    "equal inputs": TENTHS[1] == TENTHS,
    "a tie between inputs": argsort(TENTHS),
    "a clear maximum": maximum(TENTHS, 1),
    "a branch not taken": where(TENTHS > 1, log(ZERO), EIGHTHS),
    "a tie that the format holds": round_half_even(EIGHTHS) + round_half_away(EIGHTHS),
    "the floor of a tiny number": floor(spelled("1e-30", "-1e-30")),
    "integer division": floor(EIGHTHS * 49) // 49,
}
INEXACT = {
    "reading": TENTHS,
    "a quotient whose reciprocal is inexact": read("6") / 3,
    "an irrational root": sqrt(read("2")),
    "a product that is too long": read("134217729") * read("134217729"),
    "a sum that is exact in one order only": spelled(2**53, -(2**53), 1).sum(),
    "equal products, which a fused operation tells apart": TENTHS * TENTHS - TENTHS * TENTHS,
    "a branch between values that agree": where(TENTHS * 3 > 0.3, TENTHS * 3, 0.3),
    "the root of a clipped difference": sqrt(maximum(TENTHS * 3 - 0.3, 0))[0],
    "a whole power of a negative input": (-TENTHS) ** read("3"),
}
CANCELLED = read("0.3") - 3 * read("0.1")
IN_DOUBT = {
    "a branch": where(CANCELLED > 0, 1, 0),
    "a floor": floor(read("0.1") * 10),
    "a rounding that adding a half would carry": round_half_away(spelled(0.5 - 2.0**-54)),
    "an argmax": array([CANCELLED[0], 0]).argmax(),
    "a doubtful argmax less zero": array([0, CANCELLED[0]]).argmax() - 0,
}
UNBOUNDED = {
    "a divisor near zero": 1 / CANCELLED,
    "a root near zero": sqrt(CANCELLED),
    "a maximum of nothing less zero": TENTHS.max(where=TENTHS > 1) - 0,
    "an index out of range less zero": take_along_axis(TENTHS, [4]) - 0,
    "zero times undefined": 0 * log(ZERO),
    "a sort with an undefined cell": sort(1 / (EIGHTHS - 3)),
    "overflow": exp(read("710")),
    "the root of a negative number that underflows": sqrt(spelled("-1e-400")),
}


@pytest.mark.parametrize("float_type", [FLOAT64, FLOAT32], ids=lambda float_type: float_type.name)
class TestRadius:
    @pytest.mark.parametrize("name", EXACT)
    def test_is_zero(self, name, float_type):
        assert not radius(EXACT[name], float_type).any()

    @pytest.mark.parametrize("name", INEXACT)
    def test_is_positive_and_finite(self, name, float_type):
        found = radius(INEXACT[name], float_type)
        assert ((found > 0) & np.isfinite(found)).all()

    @pytest.mark.parametrize("name", IN_DOUBT)
    def test_covers_the_other_outcome(self, name, float_type):
        assert radius(IN_DOUBT[name], float_type) == pytest.approx(1, rel=1e-5)

    @pytest.mark.parametrize("name", UNBOUNDED)
    def test_is_infinite(self, name, float_type):
        assert np.isinf(radius(UNBOUNDED[name], float_type)).all()


def test_an_undefined_cell_stays_undefined_when_an_input_is_subtracted():
    assert answer(TENTHS.max(where=TENTHS > 1) - 0) == "undefined"


def test_a_partial_sum_may_overflow():
    assert np.isinf(radius(spelled("3e38", "-3e38", "3e38").sum(), FLOAT32))


def test_a_reciprocal_may_overflow_or_underflow():
    assert np.isinf(radius(ZERO / spelled("3.6e-38"), FLOAT32) + radius(ZERO / spelled("2.4e-38"), FLOAT32))
    assert np.isinf(radius(spelled(2**127) / spelled(2**127), FLOAT32))


def test_a_subnormal_difference_may_be_flushed_to_zero():
    assert radius(spelled(1.5 * 2.0**-126) - spelled(2.0**-126), FLOAT32) >= 2.0**-127


def test_float32_may_merge_inputs_that_float64_tells_apart():
    close = read("1.00000001 1.00000002")
    assert radius(close.argmax(), FLOAT64) == 0
    assert radius(close.argmax(), FLOAT32) >= 1


def steps_that_pass(*forms, float_type=FLOAT64, ties_have_a_rule=True):
    cells = rounded(forms[0])
    below, above = accepted_range(
        cells, reach(*forms, float_type=float_type), ties_have_a_rule=ties_have_a_rule
    )
    return list(range(int(cells.steps[0] - below[0]), int(cells.steps[0] + above[0]) + 1))


def test_only_a_tie_within_reach_widens_the_range():
    assert steps_that_pass(read("0.125")) == [13]
    assert steps_that_pass(read("-0.125"), ties_have_a_rule=False) == [-13, -12]
    assert steps_that_pass(read("1.005")) == [100, 101]
    assert steps_that_pass(read("1.00500000000002")) == [101]
    assert steps_that_pass(read("1.00500000000002"), float_type=FLOAT32) == [100, 101]


def test_the_range_is_the_union_of_the_forms():
    x = read("0.125")
    assert steps_that_pass(x, x / 3 * 3) == [12, 13]


def test_printing_a_long_exact_value_has_an_allowance():
    assert len(steps_that_pass(read("1125899906842624.25"))) > 1


def test_an_undecided_cell_passes_both_neighbours():
    cells = rounded(sqrt(2) * sqrt(2) / 16)
    assert cells.undecided.all() and cells.steps.tolist() == [13]
    below, above = accepted_range(cells, Range(np.zeros(1), np.zeros(1)), ties_have_a_rule=True)
    assert (below.tolist(), above.tolist()) == ([1], [0])


def test_a_range_is_blunt_once_it_rivals_the_value():
    cells = rounded(read("0 0 100 100 100"))
    assert is_blunt(cells.steps, np.array([4, 5, 5000, 5001, np.inf])).tolist() == [
        False,
        True,
        False,
        True,
        True,
    ]


def test_the_fast_pass_never_widens_a_float64_range():
    x = read([f"1.005{digits:014}" for digits in range(0, 400, 5)])
    target = Target(x.node, FixedDecimals(2))
    fast, slow = (
        accepted_range(round_cells([target], shortcut=shortcut)[0], reach(x), ties_have_a_rule=True)
        for shortcut in (True, False)
    )
    assert fast.below.tolist() == slow.below.tolist() and 0 < fast.below.sum() < 80


@pytest.mark.parametrize(
    "regrouped",
    [
        lambda rows: rows.sum(where=np.ones(200, bool)),
        lambda rows: where(read(["1"] * 200) > 0, rows, 0).sum(),
        lambda rows: stack(list(rows)).sum(),
        lambda rows: concatenate([rows[:50], [0], rows[50:]]).sum(),
    ],
)
def test_a_sum_of_sums_allows_one_plain_loop_through_masks_and_joins(regrouped):
    rows = read([["0.1"] * 200] * 200).sum(1)
    looped = np.full(200 * 200, 0.1, np.float32).cumsum()[-1]
    assert (
        abs(looped - 4000) <= radius(regrouped(rows), FLOAT32) == pytest.approx(radius(rows.sum(), FLOAT32))
    )
