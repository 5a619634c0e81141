"""Each operation against an independent truth, and against simulated sound programs."""

import os
from decimal import Decimal
from fractions import Fraction
from functools import partial
from random import Random

import numpy as np
import pytest
from hypothesis import HealthCheck, given, reject, settings
from hypothesis import strategies as st
from numerics.arithmetics import JUDGE, Program, TooLong, Truth, Undefined, fractions, half_away
from numerics.formulas import reach, read, rounded

from judge.numerics.bound_pass import propagate
from judge.numerics.decimals import plain
from judge.numerics.precisions import FLOAT32, FLOAT64
from judge.numerics.ranges import accepted_range

SHAPE = (2, 4)
EXAMPLES = int(os.environ.get("NUMERICS_EXAMPLES", "15"))


def seeded(examples):
    return settings(
        max_examples=examples, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
    )


def softmax(m, x, y):
    weights = m.exp(x - x.max(-1, keepdims=True))
    return m.divide(weights, m.sum(weights))


def recurrence(m, x, y):
    state = y
    for step in range(3):
        state = m.tanh(state * m.sigmoid(x[:, step, None]) + y)
    return state


# Each is the sum of all the cells of x, which a program may add up in any order, in one loop.
REGROUPINGS = {
    "masked sum of sums": lambda m, x: x.sum(1).sum(where=np.ones(2, bool)),
    "sum of chosen sums": lambda m, x: m.where(np.array([True, False]), x.sum(1), x[::-1].sum(1)[::-1]).sum(),
    "stacked sums": lambda m, x: m.stack([x[0].sum(), x[1].sum()]).sum(),
    "joined sums": lambda m, x: m.concatenate([x[:, :3].sum(1), x[:, 3]]).sum(),
    "moved sums": lambda m, x: (x[:, :2] + x[:, 2:]).T.reshape(-1)[::-1].cumsum()[-1],
    "sums of negated sums": lambda m, x: -(-x.sum(0)).sum(),
}


def regrouped(way, m, x, y):
    return way(m, x) if m is JUDGE else np.array(m.total(list(x.ravel())))


# These keep the shape, so that they can be nested.
NESTABLE = {
    "add": lambda m, x, y: x + y,
    "subtract": lambda m, x, y: x - y,
    "multiply": lambda m, x, y: x * y,
    "divide": lambda m, x, y: m.divide(x, y),
    "negate": lambda m, x, y: -x,
    "square": lambda m, x, y: x * x,
    "constant": lambda m, x, y: x * m.number("0.1") + m.number(3),
    "power": lambda m, x, y: m.power(x, y),
    "power of a size": lambda m, x, y: m.power(abs(x), m.number("1.5")),
    "sqrt": lambda m, x, y: m.sqrt(x),
    "sqrt of a size": lambda m, x, y: m.sqrt(abs(x)),
    "exp": lambda m, x, y: m.exp(x),
    "log": lambda m, x, y: m.log(x),
    "log of a size": lambda m, x, y: m.log(abs(x)),
    "tanh": lambda m, x, y: m.tanh(x),
    "sigmoid": lambda m, x, y: m.sigmoid(x),
    "erf": lambda m, x, y: m.erf(x),
    "sin": lambda m, x, y: m.sin(x),
    "cos": lambda m, x, y: m.cos(x),
    "tan": lambda m, x, y: m.tan(x),
    "expm1": lambda m, x, y: m.expm1(x),
    "exp2": lambda m, x, y: m.exp2(x),
    "log1p": lambda m, x, y: m.log1p(x),
    "log1p of a size": lambda m, x, y: m.log1p(abs(x)),
    "log2": lambda m, x, y: m.log2(abs(x)),
    "log10": lambda m, x, y: m.log10(abs(x)),
    "arcsin": lambda m, x, y: m.arcsin(x * m.number("0.25")),
    "arccos": lambda m, x, y: m.arccos(m.clip(x, m.number(-1), m.number(1))),
    "arctan": lambda m, x, y: m.arctan(x),
    "arctan2": lambda m, x, y: m.arctan2(x, y),
    "arctan2 of negatives": lambda m, x, y: m.arctan2(-x, -y),
    "hypot": lambda m, x, y: m.hypot(x, y),
    "product": lambda m, x, y: m.product(x) - y,
    "variance": lambda m, x, y: m.variance(x) - y,
    "pi": lambda m, x, y: x * m.pi(),
    "abs": lambda m, x, y: abs(x),
    "sign": lambda m, x, y: m.sign(x),
    "maximum": lambda m, x, y: m.maximum(x, y),
    "minimum": lambda m, x, y: m.minimum(x, y),
    "clip": lambda m, x, y: m.clip(x, m.number(-1), m.number("2.5")),
    "below the max": lambda m, x, y: x - x.max(-1, keepdims=True),
    "centre": lambda m, x, y: x - m.mean(y),
    "cumsum": lambda m, x, y: m.cumsum(x),
    "where": lambda m, x, y: m.where(x < y, x, -y),
    "relu": lambda m, x, y: m.where(x > 0, x, m.number(0)),
    "sort": lambda m, x, y: m.sort(x),
    "take_along_axis": lambda m, x, y: m.take_along_axis(y, m.argsort(x), -1),
    "floor": lambda m, x, y: m.floor(x),
    "ceil": lambda m, x, y: m.ceil(x),
    "trunc": lambda m, x, y: m.trunc(x),
    "round_half_even": lambda m, x, y: m.round_half_even(x),
    "round_half_away": lambda m, x, y: m.round_half_away(x),
    "reverse": lambda m, x, y: x[::-1, [3, 1, 0, 2]],
    "softmax": softmax,
}
OPERATIONS = NESTABLE | {
    "cube": lambda m, x, y: x * x * x if isinstance(m, Program) else x**3,
    "inverse square": lambda m, x, y: m.divide(m.number(1), x * x) if isinstance(m, Program) else x**-2,
    "floor division": lambda m, x, y: m.floor(m.divide(x, y)) if isinstance(m, Program) else x // y,
    "integer division": lambda m, x, y: m.floor(x) // m.ceil(y),
    "remainder": lambda m, x, y: x % y,
    "sum": lambda m, x, y: m.sum(x),
    "regrouped sum": lambda m, x, y: m.sum(x) + m.sum(y) if isinstance(m, Program) else m.sum(x + y),
    **{name: partial(regrouped, way) for name, way in REGROUPINGS.items()},
    "sum with a product": lambda m, x, y: m.affine(x, y.T, y[:, :2]),
    "mean": lambda m, x, y: m.mean(x),
    "matmul": lambda m, x, y: m.matmul(x, y.T),
    "max": lambda m, x, y: (x * y).max(0),
    "min": lambda m, x, y: (x * y).min(),
    "less": lambda m, x, y: x < y,
    "at least": lambda m, x, y: x + y >= y,
    "equal": lambda m, x, y: x == y,
    "logic": lambda m, x, y: ((x != y) & ~(x > 1)) | (x * y <= 0),
    "any and all": lambda m, x, y: (x > y).any(0) & (x >= -y).all(0),
    "argmax": lambda m, x, y: x.argmax(-1),
    "argmin": lambda m, x, y: (x + y).argmin(0),
    "argsort": lambda m, x, y: m.argsort(x * y),
    "top_k values": lambda m, x, y: m.top_k(x + y, 2).values,
    "top_k indices": lambda m, x, y: m.top_k(x, 3).indices,
    "computed index": lambda m, x, y: y[:, x[0].argmax()],
    "reshape": lambda m, x, y: (x + y).reshape(4, 2).T.ravel()[1:].repeat(2),
    "concatenate": lambda m, x, y: m.concatenate([x * y, m.sqrt(abs(y))], 1)[:, 2:7],
    "stack": lambda m, x, y: m.stack([x[0, 0], y[1, 1] * x[0, 1]]),
    "loop": recurrence,
}


def decimals(digits, exponents):
    return st.builds(lambda whole, exponent: plain(Decimal(f"{whole}e{exponent}")), digits, exponents)


DYADIC = st.integers(-40, 40).map(lambda eighths: plain(Decimal(eighths) / 8))
ORDINARY = decimals(st.integers(-9999, 9999), st.just(-3))
LONG = decimals(st.integers(-(10**19), 10**19), st.just(-18))
WIDE = decimals(st.integers(-999, 999), st.integers(-30, 8))
HARD_TO_READ = (
    "0.49999999999999994",
    "0.49999997",
    "1.00000001",
    "1.00000000000000001",
    "1.005",
    "0.3",
    "0.1",
)
NEAR_LIMITS = (
    "88.5",
    "-103",
    "709.5",
    "-745",
    "3e38",
    "-3e38",
    "1e-38",
    "1e-45",
    "1e308",
    "1e-160",
    "-1e-330",
)
BINARY = (0, 1, -1, 2**24, 2**24 + 1, 2**53, 2**53 + 1, 2**64, 2**127, 2.0**-75, 2.0**-126, 2.0**-149)
EDGES = st.sampled_from([plain(Decimal(each)) for each in (*HARD_TO_READ, *NEAR_LIMITS, *BINARY)])
# Cells come from a small pool, so that equal values and cancellation are common.
POOLS = st.one_of(
    st.lists(tokens, min_size=3, max_size=8)
    for tokens in (DYADIC, ORDINARY, DYADIC | ORDINARY | LONG, WIDE, EDGES | DYADIC)
)
CASES = st.tuples(
    POOLS, st.integers(0, 2**32), st.sampled_from([2, 0, 4, 12]), st.sampled_from(["away", "even"])
)


def check(formula, case, *, nested=False):
    pool, seed, places, ties = case
    random = Random(seed)
    tokens = [np.array(random.choices(pool, k=8), object).reshape(SHAPE) for _ in "xy"]
    try:
        truth = np.ravel(fractions(formula(Truth(), *map(fractions, tokens)))).tolist()
    except (Undefined, ZeroDivisionError):
        truth = None
    except TooLong:
        reject()
    result = formula(JUDGE, *map(read, tokens))
    cells = rounded(result, places, ties)
    if not nested:
        # In a nest, the truth's last digit can decide a floor, and an undefined branch can go unused.
        assert cells.undefined.any() == (truth is None)
        if truth and max(map(abs, truth)) < 10**200:  # past that, the truth has too few digits
            rounding = half_away if ties == "away" else round
            assert cells.steps.tolist() == [rounding(value * 10**places) for value in truth]
    for float_type in (FLOAT64, FLOAT32):
        (bound,) = propagate([result.node], float_type)
        mid, radius = bound.mid.ravel(), bound.radius.ravel()
        assert np.isinf(radius[cells.undefined]).all()
        assert np.isfinite(mid).all() and (radius >= 0).all()
        if not truth:
            continue
        sides = reach(result, decimals=places, float_type=float_type)
        bounded = np.flatnonzero(np.isfinite(sides.above)).tolist()
        below, above = accepted_range(cells, sides, ties_have_a_rule=True)
        program = Program(float_type, random)
        for _ in range(2):
            with np.errstate(all="ignore"):
                values = np.ravel(formula(program, *(each.astype(float_type.name) for each in tokens)))
                for i in bounded:
                    assert abs(Fraction(mid[i]) - truth[i]) <= radius[i]
                    assert abs(Fraction(float(values[i])) - truth[i]) <= radius[i]
                    for steps in program.printed(values[i], places, ties):
                        assert -int(below[i]) <= steps - int(cells.steps[i]) <= int(above[i])


@pytest.mark.parametrize("name", OPERATIONS)
@seeded(EXAMPLES)
@given(case=CASES)
def test_an_operation_is_rounded_correctly_and_bounds_sound_programs(name, case):
    check(OPERATIONS[name], case)


@pytest.mark.parametrize("name", NESTABLE)
@seeded(EXAMPLES // 5)
@given(seed=st.integers(0, 2**32))
def test_an_operation_carries_its_arguments_errors(name, seed):
    def formula(m, x, y):
        # A detour through a large number leaves errors far above the operation's own.
        detour = m.number(4097)
        return NESTABLE[name](m, x + detour - detour, y - detour + detour)

    random = Random(seed)
    pool = [f"{random.uniform(0.1, 3):.3f}" for _ in range(8)]
    check(formula, (pool, seed, 12, "away"))


@seeded(8 * EXAMPLES)
@given(names=st.lists(st.sampled_from(list(NESTABLE)), min_size=2, max_size=5), case=CASES)
def test_nested_operations_bound_sound_programs(names, case):
    def formula(m, x, y):
        for name in names:
            x, y = NESTABLE[name](m, x, y), x
        return x

    check(formula, case, nested=True)
