"""Every entry of the table against Arb: its float value, its bound and its exact value are true and tight."""

import operator
from dataclasses import replace
from fractions import Fraction
from math import prod
from random import Random

import flint
import numpy as np
import pytest
from numerics.arithmetics import LIBRARY, TO_INTEGER, Truth, fractions
from numerics.formulas import read

from judge.numerics.ball import Ball
from judge.numerics.bound import Bound
from judge.numerics.bound_pass import propagate
from judge.numerics.decimals import Decimals
from judge.numerics.graph import demand
from judge.numerics.layouts import Movement
from judge.numerics.operations import data, integers
from judge.numerics.passes import compute, simulate
from judge.numerics.precisions import FLOAT_TYPES, PRECISIONS
from judge.numerics.primitives import TABLE
from judge.numerics.reals import Reals

TRUTH = Truth()
# A radius may be this many times what the arguments' errors can do, plus this many roundings.
LOOSENESS, ROUNDINGS = 1.2, 40


def real(low=-3, high=3, width=4):
    def draw(random):
        # Odd multiples of 2^-12, which every float type holds. None is whole, or a half.
        steps = random.sample(range(int(low * 2048), int(high * 2048)), 2 * width)
        return np.reshape([Fraction(2 * each + 1, 4096) for each in steps], (2, width))

    return draw


def whole(*rows):
    return lambda random: np.array(rows)


def dominant(random):
    return real(-1, 1)(random) + np.array([4, 0, 0, 4])


def solved(a, b):
    def matrix(row):
        return flint.fmpq_mat(2, 2, [flint.fmpq(each.numerator, each.denominator) for each in row])

    return [
        [Fraction(str(x)) for x in matrix(m).solve(matrix(r)).entries()] for m, r in zip(a, b, strict=True)
    ]


ANY, POSITIVE, WITHIN_ONE = real(), real(0.05, 9), real(-0.99, 0.99)
MASK = whole([True, False, True, True], [False, True, True, False])
DOMAINS = dict.fromkeys(("sqrt", "log", "log2", "log10"), (POSITIVE,)) | {
    "log1p": (real(-0.9, 5),),
    "arcsin": (WITHIN_ONE,),
    "arccos": (WITHIN_ONE,),
    "arctan2": (ANY, ANY),
    "hypot": (ANY, ANY),
}
# For each entry, the truth and then its arguments.
SPECIFICATIONS = {
    **{name: (getattr(TRUTH, name), *DOMAINS.get(name, [ANY])) for name in (*LIBRARY, *TO_INTEGER)},
    "pi": (TRUTH.pi,),
    "move": (lambda a, b: np.concatenate([a, b], 1), ANY, ANY),
    "add": (operator.add, ANY, ANY),
    "mul": (operator.mul, ANY, ANY),
    "div": (operator.truediv, ANY, POSITIVE),
    "pow": (TRUTH.power, POSITIVE, real(-1, 1)),
    "neg": (operator.neg, ANY),
    "abs": (abs, ANY),
    "quotient": (operator.floordiv, whole([7, -7, 6, 0]), whole([2, 2, -3, 5])),
    "sum": (lambda x: x.sum(-1), POSITIVE),
    "cumsum": (lambda x: x.cumsum(-1), POSITIVE),
    "prod": (lambda x: x.prod(-1), ANY),
    "matmul": (operator.matmul, real(0.05, 3, width=2), POSITIVE),
    "with_roundings": (lambda x, count: x, ANY, whole([1, 2, 3, 20], [5, 0, 1, 1])),
    "solve": (solved, dominant, real(2, 3)),
    "less": (operator.lt, ANY, real(-3.5, -2.5)),
    "equal": (operator.eq, ANY, real(4, 5)),
    "where": (np.where, MASK, ANY, ANY),
    "larger": (np.maximum, ANY, ANY),
    "max": (lambda x, mask: [max(row[keep != 0]) for row, keep in zip(x, mask, strict=True)], ANY, MASK),
    "sort": (np.sort, ANY),
    "argsort": (np.argsort, ANY),
    "stable_argsort": (np.argsort, ANY),
    "erfc": (lambda x: 1 - TRUTH.erf(x), ANY),
    "take": (lambda x, at: np.take_along_axis(x, at.astype(int), -1), ANY, whole([3, 0, -1], [1, 1, 2])),
}
WITHOUT_A_DERIVATIVE = {
    "pi",
    "quotient",
    "prod",
    "solve",
    "arctan2",
    "sort",
    "argsort",
    "stable_argsort",
    "less",
    "equal",
    *TO_INTEGER,
}
LEAVES = {"input", "constant"}
OPERATIONS = sorted(TABLE.keys() - LEAVES - {"infinity"})  # no pass sees that: test_infinity.py


class Trial:
    def __init__(self, name, seed):
        self.function, *draws = SPECIFICATIONS[name]
        random = Random(seed)
        self.values = [draw(random) for draw in draws]
        self.args = [
            read([[f"{float(x):.12f}" for x in row] for row in each]).node
            if each.dtype == object
            else integers(each)
            for each in self.values
        ]
        detail = Movement(lambda *parts: np.concatenate(parts, 1), ()) if name == "move" else None
        self.node = TABLE[name](*self.args, detail=detail)
        self.truth = self.true_at(self.values)

    def true_at(self, values):
        return np.asarray(fractions(self.function(*map(fractions, values))), object)

    def effects(self, error):
        """For each real cell of each argument: its place, and how far an error in it moves the result."""
        for at, array in enumerate(self.values):
            for cell in np.ndindex(array.shape) if array.dtype == object else ():
                moved = [each.copy() for each in self.values]
                moved[at][cell] += error
                yield at, cell, self.true_at(moved) - self.truth

    def bound(self, float_type, error):
        args = [
            Bound(each.astype(float), np.full(each.shape, float(error) if each.dtype == object else 0.0))
            for each in self.values
        ]
        with np.errstate(all="ignore"):
            return self.node.run(self.node.op.bound, float_type, *args)


@pytest.fixture(params=[(name, seed) for name in OPERATIONS for seed in range(3)], ids=str)
def trial(request):
    return Trial(*request.param)


def test_every_precision_but_exact_has_a_float_type_that_numpy_agrees_with():
    assert (*FLOAT_TYPES, "exact") == PRECISIONS
    for each in FLOAT_TYPES.values():
        facts = np.finfo(each.name)
        assert each[1:] == (facts.nmant + 1, facts.precision, facts.tiny, facts.max)


def test_shape_kind_and_sign(trial):
    assert trial.node.shape == trial.truth.shape
    assert trial.node.kind == "real" or all(each.denominator == 1 for each in trial.truth.flat)
    assert not trial.node.never_negative or (trial.truth >= 0).all()


def test_the_float_value(trial):
    (value,) = simulate([trial.node])
    assert value == pytest.approx(trial.truth.astype(float), rel=1e-14)


@pytest.mark.parametrize("float_type", FLOAT_TYPES.values(), ids=FLOAT_TYPES)
@pytest.mark.parametrize("error", [0, Fraction(1, 2**20)], ids=["exact", "inexact"])
def test_the_bound_is_true_and_tight(trial, float_type, error):
    bound = trial.bound(float_type, error)
    worst = sum((abs(effect) for _, _, effect in trial.effects(error)), 0 * trial.truth)
    assert np.all(abs(fractions(bound.mid) - trial.truth) + worst <= bound.radius * (1 + 1e-6))
    if trial.node.op.name in ("sin", "cos"):
        worst = error  # they are allowed their steepest slope
    # Elimination mixes a system's cells, so its roundings are those of the largest.
    size = abs(trial.truth).max() * 2 if trial.node.op.name == "solve" else abs(trial.truth)
    assert np.all(bound.radius <= LOOSENESS * worst + ROUNDINGS * float_type.unit * size)


def test_the_demand_holds_every_cell_that_matters(trial):
    wanted = (np.arange(prod(trial.node.shape)) == 0).reshape(trial.node.shape)
    needs = demand({trial.node: wanted})
    for at, cell, effect in trial.effects(Fraction(1, 2**20)):
        assert not np.ravel(effect)[0] or needs[trial.args[at]][cell]
    assert not trial.node.inputs or not needs[trial.args[0]][1].any(), "the other row is needless"


def test_the_derivative_predicts_each_small_change(trial):
    op, error = trial.node.op, Fraction(1, 2**30)
    args = [Bound(each.astype(float), np.zeros(each.shape)) for each in trial.values]
    # Inside the bound of the whole computation, every argument has noise.
    args = [replace(each, noise=np.zeros((*each.mid.shape, 1))) for each in args]
    assert op.derivative or op.name in WITHOUT_A_DERIVATIVE
    for at, cell, effect in trial.effects(error) if op.derivative else ():
        changes = [np.zeros((*each.shape, 1)) for each in trial.values]
        changes[at][cell] = 1
        predicted = op.layout.carry(trial.node, trial.node.run(op.derivative, *args), changes)[..., 0]
        assert predicted == pytest.approx((effect / error).astype(float), rel=1e-5, abs=1e-7)


@pytest.mark.parametrize("bits", [128, 512])
def test_the_exact_value_is_true_and_tight(trial, bits):
    cells = compute({trial.node: np.ones(trial.node.shape, bool)}, Reals(bits))[trial.node]
    for cell, truth in zip(cells, trial.truth.flat, strict=True):
        if isinstance(cell, Ball):
            unit = Fraction(2) ** cell.exponent
            assert abs(cell.mid * unit - truth) <= cell.radius * unit <= abs(truth) / 2 ** (bits - 24)
        else:
            assert cell == truth


@pytest.mark.parametrize("name", sorted(LEAVES))
@pytest.mark.parametrize("float_type", FLOAT_TYPES.values(), ids=FLOAT_TYPES)
def test_a_leaf_is_off_by_one_rounding(name, float_type):
    tokens = ["0.1", "-2.675", "123456.789"]
    node, truth = data(Decimals(tokens, (3,)), is_input=name == "input"), fractions(tokens)
    (bound,) = propagate([node], float_type)
    assert node.op is TABLE[name]
    assert simulate([node])[0].tolist() == list(map(float, tokens))
    assert compute({node: np.ones(3, bool)}, Reals(128))[node] == truth.tolist()
    assert np.all(abs(fractions(float_type.store(bound.mid)) - truth) <= bound.radius)
    assert np.all(bound.radius <= 1.01 * float_type.unit * abs(truth))
