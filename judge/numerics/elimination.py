"""Linear systems A X = B, by Gauss-Jordan elimination with partial pivoting. Each matrix comes as one row."""

from collections.abc import Sequence
from math import inf, isqrt

import numpy as np

from judge.numerics.bound import Bound
from judge.numerics.floats import Floats
from judge.numerics.precisions import FloatType
from judge.numerics.reals import NoValue, Real, Reals, missing


def _matrices(a: Floats, b: Floats) -> tuple[Floats, Floats]:
    size = isqrt(a.shape[-1])
    return a.reshape(-1, size, size), b.reshape(-1, size, b.shape[-1] // size)


def _eliminate(a: Floats, b: Floats) -> tuple[Floats, Floats]:
    """Return X, and the column sums of |U|, which bound those columns of |L| |U|."""
    size, systems = a.shape[-1], np.arange(len(a))
    rows, growth = np.concatenate([a, b], -1), np.zeros((len(a), 1, size))
    for at in range(size):
        best = at + np.abs(rows[:, at:, at]).argmax(-1)
        pivot = rows[systems, best][:, None]
        rows[systems, best] = rows[:, at]
        growth += np.abs(pivot[..., :size])
        pivot = pivot / pivot[..., at, None]
        rows -= rows[..., at, None] * pivot
        rows[:, at] = pivot[:, 0]
    return rows[..., size:], growth


def value(a: Floats, b: Floats) -> Floats:
    return _eliminate(*_matrices(a, b))[0].reshape(b.shape)


def bound(float_type: FloatType, a: Bound, b: Bound) -> Bound:
    """A stable method solves (A + E) X = B + F exactly, so X is off by at most |A^-1| (|E| |X| + |F|)."""
    (matrix, right), (matrix_radius, right_radius) = _matrices(a.mid, b.mid), _matrices(a.radius, b.radius)
    size = matrix.shape[-1]
    solved, growth = _eliminate(
        matrix, np.concatenate([right, np.broadcast_to(np.eye(size), matrix.shape)], -1)
    )
    x, inverse = solved[..., :-size], np.abs(solved[..., -size:])
    # Higham's 3n for LU, and a little more for the small systems that other methods solve.
    rounding = (3 * size + 8) * float_type.unit
    # Both a program's numbers and the true ones lie within a radius of `mid`, or of each other.
    e = matrix_radius + rounding * growth + float_type.tiny
    f = right_radius + rounding * np.abs(right).max(-2, keepdims=True) + float_type.tiny
    first_order = inverse @ (e @ np.abs(x) + f + np.abs(right - matrix @ x))
    # The error feeds back into itself. Against these weights, it shrinks by `feedback` each time round.
    weights = inverse.sum(-1, keepdims=True)
    feedback = 3 * (inverse @ (e @ weights) / weights).max(-2, keepdims=True)
    radius = (
        first_order + feedback / (1 - feedback) * (first_order / weights).max(-2, keepdims=True) * weights
    )
    largest = np.maximum(growth.max(-1, keepdims=True), growth @ np.abs(x))
    is_bounded = (feedback < 0.5) & (size * largest < float_type.largest)
    return Bound(
        x.reshape(b.mid.shape), np.where(is_bounded, radius + float_type.tiny, inf).reshape(b.mid.shape)
    )


def exact(reals: Reals, a: Sequence[Real], b: Sequence[Real]) -> list[Real]:
    size = isqrt(len(a))
    width = len(b) // size
    rows = [[*a[at * size :][:size], *b[at * width :][:width]] for at in range(size)]

    def strength(cell: Real) -> float:
        enclosed = None if isinstance(cell, NoValue) else reals.enclose(cell)
        return enclosed.magnitude if enclosed and enclosed.sign else -inf

    # Each step drops the column that it clears.
    for at in range(size):
        best = max(range(at, size), key=lambda row: (strength(rows[row][0]), bool(rows[row][0])))
        rows[at], rows[best] = rows[best], rows[at]
        scale = reals.reciprocal(rows[at][0])
        if failure := missing(scale, *(row[0] for row in rows)):
            return [failure] * len(b)
        pivot = [reals.mul(cell, scale) for cell in rows[at][1:]]
        for index, (lead, *rest) in enumerate(rows):
            factor = reals.neg(lead)
            cleared = (
                reals.add(cell, reals.mul(factor, each)) for cell, each in zip(rest, pivot, strict=True)
            )
            rows[index] = pivot if index == at else list(cleared)
    return [cell for row in rows for cell in row]
