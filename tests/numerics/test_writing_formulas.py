"""What an author may write: constants, sizes, numpy's names; and what a mistake is told."""

import math
import pickle
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest
from numerics.formulas import answer, read

from judge.errors import AuthorError
from judge.numerics.array import Array, Size
from judge.numerics.functions import arange, array, broadcast_to, floor, take_along_axis, where, zeros
from judge.numerics.graph import rewrite

X = read([["1", "-2", "0.5"], ["4", "0", "2.5"]])
N = Size(4)


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (0.1, "0.10000000000000000000"),
        (2.0**-20, "0.00000095367431640625"),
        ("1e-3", "0.00100000000000000000"),
        (Fraction(1, 3), "0.33333333333333333333"),
        (np.array([0.1]), "0.10000000000000000000"),
        (np.uint64(2**63), f"{2**63}.00000000000000000000"),
        (-array(np.int64(-(2**63))), f"{2**63}.00000000000000000000"),
        (1 / Size(3), "0.33333333333333333333"),
        (Size(3) * 0.1, "0.30000000000000000000"),
        (0.5 * Size(3), "1.50000000000000000000"),
        (Size(2) ** -0.5, "0.70710678118654752440"),
        (10**-N, "0.00010000000000000000"),
        (1 / (N**2 - 13), "0.33333333333333333333"),
    ],
)
def test_constants_and_sizes_stay_exact(value, expected):
    assert answer(value, 20) == expected


def test_sizes_computed_from_sizes_are_sizes():
    assert zeros((2**N, N // 2)).reshape(N**2, -1).shape == (16, 2)
    assert len([0] * 2**N) == len(range(2**N)) == 16
    assert arange(array([3, 9]).max() // 2).shape == (4,)


def test_changing_a_list_or_numpy_array_later_changes_no_formula():
    weights, order = np.array([1, 2, 3]), [0, 1]
    result = (X[0] * weights)[order]
    weights[:], order[0] = 0, 2
    assert answer(result, 0) == "1 -4"


def test_substitution_reaches_through_folded_integers():
    lengths = array([5, 7])
    new = array([-1, 9]).node
    (changed,) = rewrite([(lengths // 2 + 1).node], lambda node, _: new if node is lengths.node else None)
    assert answer(Array(changed), 0) == "0 5"


def test_folding_never_overflows():
    assert answer((array([2**30] * 16) ** 2).sum(), 0) == str(2**64)


@pytest.mark.parametrize(
    "formula",
    [
        lambda x: np.exp(x),
        lambda x: np.sum(x, axis=1),
        lambda x: np.amax(x, axis=0, keepdims=True),
        lambda x: np.mean(x, axis=1, where=x > 0),
        lambda x: np.where(np.arange(3) < x, x, 0),
        lambda x: np.arange(3) - np.float64(0.5) * x,
        lambda x: np.ones((1, 2)) @ np.square(np.abs(x)),
        lambda x: np.rint(x) + np.zeros_like(x) + np.shape(x)[0],
        lambda x: np.logical_and(x, np.logical_not(x > 2)),
        lambda x: np.concatenate([np.clip(x, 0, 2), np.transpose(x, (0, 1))], axis=1),
        lambda x: np.take_along_axis(x, np.argsort(x, axis=0), axis=0),
        lambda x: np.cumsum(x) + np.argmax(x) + np.all(x),
    ],
)
def test_numpy_functions_mean_what_they_do_in_numpy(formula):
    expected = formula(np.array([[1, -2, 0.5], [4, 0, 2.5]]))
    result = formula(X)
    assert result.shape == expected.shape
    assert answer(result, 4) == " ".join(f"{value + 0.0:.4f}" for value in expected.ravel())


def add_in_place():
    total = np.zeros(3)
    total += X[0]


@pytest.mark.parametrize(
    ("mistake", "advice"),
    [
        (lambda: 1 if X[0, 0] > 0 else 0, "where"),
        (lambda: max(X[0, 0], 1), "maximum"),
        (lambda: math.exp(X[0, 0]), "from judge import exp"),
        (lambda: round(X), "round_half_even"),
        (lambda: np.asarray(X), "stack"),
        (lambda: np.unique(X), "no np.unique"),
        (lambda: np.sum(X, dtype=float), "fewer options"),
        (add_in_place, r"a = a \+ x"),
        (lambda: X + X.sum(1), "keepdims"),
        (lambda: X ** arange(2), "do not broadcast"),
        (lambda: X @ X, r"\.T"),
        (lambda: X.sum(2), "no axis 2"),
        (lambda: X.reshape(4), r"shape is \(2, 3\)"),
        (lambda: X[X > 0], "can branch"),
        (lambda: X[:, :0].max(1), "empty axis"),
        (lambda: take_along_axis(X[:, :0], [[0], [0]]), "empty axis"),
        (lambda: take_along_axis(X, X.argmax(1)), "as many axes"),
        (lambda: take_along_axis(X, X), "must be integers"),
        (lambda: arange(4) & 1, "for bits"),
        (lambda: ~arange(4), "for bits"),
        (lambda: range(floor(X[0, 0])), "can branch"),
        (lambda: where(X > 0, X, np.nan), "To mask"),
        (lambda: X * (0.1 * Size(3)), r"array\(0.1\) \* n"),
        (lambda: X * 0.123456789012345, "rounded result"),
        (lambda: X * "1e-999999999", "over the limit"),
        (lambda: X * 10**5000, "over the limit"),
        (lambda: arange(10**12), "over the limit"),
        (lambda: broadcast_to(0, (10**6, 10**6)), "over the limit"),
        (lambda: X + None, "not a number"),
    ],
)
def test_a_mistake_is_told_its_fix(mistake, advice):
    with pytest.raises(AuthorError, match=advice):
        mistake()


def test_numpy_and_mpmath_load_only_when_needed():
    script = """
import sys
from judge.numerics.functions import *
assert "numpy" not in sys.modules
from judge.numerics.answers import Target, round_cells
from judge.problems.printed_digits import FixedDecimals
round_cells([Target((sqrt(2) / 3 + exp(0)).node, FixedDecimals(30)), Target(exp(1).node, FixedDecimals(2))])
assert "mpmath" not in sys.modules
round_cells([Target(exp(1).node, FixedDecimals(30))])
assert "mpmath" in sys.modules
"""
    finished = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60)
    assert finished.returncode == 0, finished.stderr


def test_a_node_knows_its_line_also_after_a_rewrite():
    line = sys._getframe().f_lineno
    doubled = np.sum(X * 2)
    result = where(doubled > 0, doubled, 0)
    (changed,) = rewrite([result.node], lambda node, _: (-X).node if node is X.node else None)
    assert (doubled.node.source, result.node.source) == ((__file__, line + 1), (__file__, line + 2))
    assert changed is not result.node and changed.source == result.node.source


def test_movements_are_data():
    assert X.reshape(3, 2).node.detail == (2 * X).reshape(3, 2).node.detail != X.T.node.detail
    assert pickle.loads(pickle.dumps(X[1:, None].node.detail))(np.eye(2)).tolist() == [[[0, 1]]]
