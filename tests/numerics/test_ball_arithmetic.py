"""At any precision, however low, a result's ball holds the value at every point of the arguments' balls."""

import operator
from fractions import Fraction
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numerics.arithmetics import true_value

from judge.numerics.ball import Ball
from judge.numerics.primitives import TABLE
from judge.numerics.reals import UNDEFINED, NoValue, Reals

BALLS = st.builds(Ball, st.integers(-(2**20), 2**20), st.sampled_from([0, 1, 300]), st.integers(-40, -14))
BINARY = {"add": operator.add, "mul": operator.mul, "div": operator.truediv, "larger": max}
GENTLE = ("sin", "cos", "tanh", "erf")


def ends(ball):
    return [(ball.mid + side * ball.radius) * Fraction(2) ** ball.exponent for side in (-1, 1)]


@pytest.mark.parametrize("name", [*BINARY, *GENTLE, "exp", "log", "sqrt", "sigmoid"])
@settings(derandomize=True, deadline=None, max_examples=40)
@given(a=BALLS, b=BALLS, bits=st.sampled_from([12, 30, 128, 700]))
def test_a_ball_encloses_the_truth(name, a, b, bits):
    reals = Reals(bits)
    function = partial(TABLE[name].exact, reals)
    result = function(a, b) if name in BINARY else function(a)
    if isinstance(result, NoValue):
        assert name == "div" or (name in ("log", "sqrt") and ends(a)[0] <= 0)
        assert result is not UNDEFINED or ends(a)[1] < 0
        return
    low, high = ends(result)
    for x, y in zip(ends(a) * 2, sorted(ends(b) * 2), strict=True):
        assert low <= (BINARY[name](x, y) if name in BINARY else true_value(name, x)) <= high
