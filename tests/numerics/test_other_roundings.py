"""The core serves a rounding that it has never heard of: here, significant digits."""

import operator
from decimal import ROUND_HALF_EVEN, Context, Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numerics.arithmetics import true_value
from numerics.formulas import read

from judge import exp
from judge.numerics.answers import Target, round_cells
from judge.numerics.bound_pass import propagate
from judge.numerics.precisions import FLOAT32
from judge.numerics.ranges import accepted_range, allowance
from judge.numerics.rounding import Range

DIGITS = Context(3, ROUND_HALF_EVEN)
# All values of three digits from 1e-10 to 1e10, with 0 in the middle.
POSITIVE = [
    Fraction(digits) * Fraction(10) ** power for power in range(-12, 8) for digits in range(100, 1000)
]
VALUES = [*map(operator.neg, reversed(POSITIVE)), 0, *POSITIVE]
FLOATS, POSITIONS = np.array(VALUES, float), np.arange(len(VALUES)) - len(POSITIVE)


class ThreeDigits:
    def nearest(self, position):
        # The first value above 0 is 100e-12, so an odd position has an even last digit.
        return round(position + 1) - 1

    def position(self, top, bottom):
        value = Fraction(top, bottom)
        at = int(np.searchsorted(FLOATS, float(value))) + 1
        while VALUES[at] > value:
            at -= 1
        share = Fraction(value - VALUES[at]) / (VALUES[at + 1] - VALUES[at])
        return (at - len(POSITIVE) + share).as_integer_ratio()

    def positions(self, bound):
        low, mid, high = (np.interp(each, FLOATS, POSITIONS) for each in (bound.low, bound.mid, bound.high))
        return mid, np.where(np.isfinite(bound.radius), high - low + 1e-9, np.inf)

    def span(self, steps, offset, distance):
        at = steps + offset
        value = np.interp(at, POSITIONS, FLOATS)
        return Range(*(abs(np.interp(value + way * distance, FLOATS, POSITIONS) - at) for way in (-1, 1)))

    def error(self, bound, float_type):
        return 0


def values_at(steps):
    return [VALUES[int(each) + len(POSITIVE)] for each in steps]


def to_three_digits(value):
    return Fraction(DIGITS.divide(value.numerator, value.denominator))


@pytest.mark.parametrize("shortcut", [True, False])
@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.lists(st.decimals(-20, 20, places=3), min_size=1, max_size=5))
def test_answers(shortcut, numbers):
    tokens = [*map(str, numbers), "9.995", "-1.125", "1.135", "0"]
    x, true = read(tokens), list(map(Fraction, tokens))
    targets = [Target(each.node, ThreeDigits()) for each in (x, exp(x))]
    plain, grown = round_cells(targets, shortcut=shortcut)
    assert values_at(plain.steps) == list(map(to_three_digits, true))
    assert plain.tie[-4:].tolist() == [True, True, True, False]
    assert values_at(grown.steps) == [to_three_digits(true_value("exp", each)) for each in true]


def test_a_range_reaches_more_steps_where_they_are_finer():
    result, rounding = (read("1.0001") + 70000) - 70000, ThreeDigits()
    (cells,) = round_cells([Target(result.node, rounding)])
    distance = allowance(propagate([result.node], FLOAT32), rounding, FLOAT32)
    reach = rounding.span(cells.steps, cells.offset, distance)
    below, above = accepted_range(cells, reach, ties_have_a_rule=True)
    ends = [Fraction(DIGITS.plus(Decimal(1.0001 + way * distance[0]))) for way in (-1, 1)]
    assert values_at([cells.steps[0] - below[0], cells.steps[0] + above[0]]) == ends
    assert below > 5 * above > 0
