"""Long computations get ranges that are tight, and still hold every sound program."""

import numpy as np
import pytest
from numerics.formulas import radius, read
from problems.one_line import passing, problem
from problems.sound_loops import LOOPS, descent, drawn, run

from judge.numerics.bound_pass import propagate
from judge.numerics.precisions import FLOAT64

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("steps", [340, 1000])
def test_a_converging_loop_passes_only_its_answer(steps):
    def formula(w):
        for _ in range(steps):
            w = w - 0.1 * (w - 3.7)
        return w

    assert passing(problem(formula), "0", "3.70", "999.00") == ["3.70"]


@pytest.mark.parametrize("loop", LOOPS)
def test_sound_programs_pass_a_narrow_range(loop):
    arrays, expected = drawn(loop, 1)
    assert not expected.advisory and not expected.excused
    results = [run(loop, arrays, expected, "float64", seed) for seed in range(8)]
    assert all(passed for passed, _ in results)
    assert max(share for _, share in results) > 1e-5
    assert not run(loop, arrays, expected, "float32", 0)[0]


def test_one_step_too_few_is_told_from_rounding():
    arrays, expected = drawn(descent, 1, steps=150)
    assert not run(lambda *given: descent(*given, steps=149), arrays, expected, "float64", 0)[0]


def test_a_sum_that_feeds_itself_has_the_error_of_its_steps():
    a = b = read("0.1")
    for _ in range(80):
        a, b = b, a + b
    assert 5e-15 < radius(b) / 6.13e15 < 2e-14


def test_the_estimate_is_at_least_the_first_order_bound_and_not_far_above():
    # w tends to 2. Each step rounds three products, and halves the error so far, where radii would double.
    w = read(["0.3"] * 500)
    for _ in range(60):
        w = (w * 1.25 - w * 0.75) * 1 + 1
    (bound,) = propagate([w.node], FLOAT64, whole=True)
    products = 2 * (2.5 + 1.5 + 1) * FLOAT64.unit
    assert (products < bound.radius).all() and (bound.radius < 25 * products).all()


@pytest.mark.parametrize(
    "kink", [np.abs, lambda x: np.maximum(x, 0), lambda x: x * x * 1e17, lambda x: np.sqrt(np.abs(x))]
)
def test_an_error_survives_a_step_whose_slope_says_nothing(kink):
    def formula(x):
        for _ in range(15):
            x = (x + 0) * 1
        return kink(x * 3 - 0.3) * 1e17

    printed = f"{formula(np.float64(0.1)):.2f}"
    assert printed != "0.00" and passing(problem(formula), "0.1", printed) == [printed]
