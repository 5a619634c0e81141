"""The quick rules for single numbers and for arrays, against the table of primitives."""

import operator
import random
from fractions import Fraction
from functools import partial

import numpy as np
import pytest

from judge.numerics.precisions import FLOAT64
from judge.numerics.primitives import TABLE
from judge.tracing import cell_by_cell, number_functions
from judge.tracing.arrays import traced
from judge.tracing.number import made, read
from judge.tracing.printing import true_value
from judge.tracing.steps import bound_of

UNARY = ("sqrt", "exp", "log", "log2", "log10", "tanh", "sin", "cos")
RULES = {
    "add": (operator.add, cell_by_cell.add),
    "mul": (operator.mul, cell_by_cell.multiply),
    "div": (operator.truediv, cell_by_cell.divide),
    "pow": (operator.pow, cell_by_cell.power),
} | {name: (partial(number_functions.function, name), partial(cell_by_cell.function, name)) for name in UNARY}


def numbers(draw, *, positive):
    """As they are read, and with the error of a long computation."""
    for _ in range(60):
        sign = 1 if positive else draw.choice([-1, 1])
        number = read(f"{sign * draw.uniform(1, 9):.7f}1e{draw.randint(-3, 0)}")
        yield made(number.mid, number.radius * draw.choice([1, 1e3, 1e9]), number.term)


@pytest.mark.parametrize("name", RULES)
def test_a_quick_rule_has_the_tables_radius_and_holds_the_truth(name):
    draw, (single, whole) = random.Random(name), RULES[name]
    is_partial = name in ("sqrt", "log", "log2", "log10", "pow")
    args = [list(numbers(draw, positive=is_partial)) for _ in range(1 if name in UNARY else 2)]
    arrays = list(map(traced, args))
    table = TABLE[name].bound(FLOAT64, *map(bound_of, arrays))
    for results in (list(map(single, *args)), whole(*arrays).numbers()):
        ratios = np.array([each.radius for each in results]) / table.radius
        assert 0.999 < ratios.min() <= ratios.max() < 1.01
        assert all(abs(true_value(each) - Fraction(each.mid)) <= each.radius for each in results)


def test_a_sum_is_bounded_in_any_order():
    terms = list(numbers(random.Random(1), positive=False))
    terms = [read(repr(each.mid)) for each in terms]
    table = float(TABLE["sum"].bound(FLOAT64, bound_of(traced(terms))).radius)
    for total in (sum(terms), sum(terms[:20]) + sum(terms[:19:-1])):
        assert 0.999 < total.radius / table < 1.05


@pytest.mark.parametrize(
    ("name", "texts", "is_exact"),
    [
        ("add", ["3", "0.25"], True),
        ("add", ["9007199254740992", "1"], False),
        ("mul", ["3", "0.25"], True),
        ("mul", ["0", "0.1"], True),
        ("mul", ["94906267", "94906267"], False),
        ("div", ["3", "8"], True),
        ("div", ["9", "3"], False),
        ("sqrt", ["6.25"], True),
        ("sqrt", ["2"], False),
        ("exp", ["0"], True),
        ("log", ["1"], True),
    ],
)
def test_what_is_exact_is_what_the_table_says(name, texts, is_exact):
    single, whole = RULES[name]
    arrays = [traced([each]) for each in texts]
    table = TABLE[name].bound(FLOAT64, *map(bound_of, arrays))
    radii = single(*map(read, texts)).radius, whole(*arrays).radius[0], table.radius[0]
    assert [each == 0 for each in radii] == [is_exact] * 3
