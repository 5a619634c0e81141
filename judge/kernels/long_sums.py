"""Tested estimates for long sums, whose worst case would hide real mistakes. See docs/kernels.md.

An addition errs by a rounding of the sum so far, so the sizes of real partial sums take the place of the
sum of all sizes. The errors that the terms bring either line up, or mostly cancel.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from judge.numerics import matrix_product, smooth_bounds
from judge.numerics.bound import Bound, Terms
from judge.numerics.floats import Floats
from judge.numerics.precisions import FloatType

_SHORT, LONG = 32, 256
_SMALL_INTEGER = 64
# No accumulator takes more terms in a row.
_LONGEST_RUN = 1 << 16
# A sum is cut into runs, and each into lanes, as kernels do it.
_RUNS, _LANES = 4, 4
# Of those pieces' sizes. On average, a sum so far holds half of them.
_SO_FAR = 0.75
# With the safety factor, this is 7 standard deviations of roundings or more.
_SCATTER = 2


class Product(NamedTuple):
    bound: Bound
    partial_sums: Any  # about how large they get


def _pieces(length: int) -> Iterator[slice]:
    run = -(-length // (_RUNS * _LANES)) * _LANES
    for start in range(0, length, run):
        yield from (slice(start + lane, start + run, _LANES) for lane in range(_LANES))


def _in_a_row(count: Any) -> Any:
    return np.minimum(count, _LONGEST_RUN + count / _LONGEST_RUN)


def total(float_type: FloatType, a: Bound) -> Bound:
    if a.mid.shape[-1] < LONG:
        return smooth_bounds.total(float_type, a)
    carried, size, step, number = a.terms
    size, step, carried = size.sum(-1), step.min(-1), carried.sum(-1)
    if a.summed is None and not a.never_negative:
        pieces = sum(np.abs(a.mid[..., each].sum(-1)) for each in _pieces(a.mid.shape[-1]))
        estimate = _SO_FAR * pieces + np.sqrt(np.einsum("...i,...i", a.mid, a.mid)) + carried
        is_exact = float_type.holds(size, step)
        size, step = np.where(is_exact, size, np.fmin(size, estimate)), np.where(is_exact, step, 0)
    terms = Terms(carried, np.asarray(size), np.asarray(step), np.asarray(_in_a_row(number.sum(-1))))
    return smooth_bounds.summed(float_type, a.mid.sum(-1), terms)


def _passed_on(inexact: Bound, other: Floats, squares: Floats) -> Any:
    """What the errors of the left factor do to a product."""
    radius = inexact.radius
    lined_up = np.abs(radius @ other)
    if not inexact.never_negative:
        lined_up = np.maximum(lined_up, np.abs(np.copysign(radius, inexact.mid) @ other))
    return np.minimum(lined_up + _SCATTER * np.sqrt(radius**2 @ squares), radius @ np.abs(other))


def _transposed(a: Bound) -> Bound:
    return Bound(a.mid.swapaxes(-1, -2), a.radius.swapaxes(-1, -2), never_negative=a.never_negative)


def _may_be_exact(a: Bound) -> bool:
    """Sparse factors and small integers have a proof that is tighter than any estimate."""
    row = Bound(a.mid[..., :1, :], a.radius[..., :1, :])
    is_sparse = 2 * np.count_nonzero(a.mid) < a.mid.size
    return bool(is_sparse or (row.size < row.step * _SMALL_INTEGER).all())


def product(float_type: FloatType, a: Bound, b: Bound) -> Product:
    length = a.mid.shape[-1]
    if length < _SHORT or not a.mid.size or not b.mid.size:
        return Product(matrix_product.bound(float_type, a, b), None)
    left, right = a.mid**2, b.mid**2
    norm = np.sqrt(left @ right)
    mid, pieces = np.zeros(norm.shape), np.zeros(norm.shape)
    for each in _pieces(length) if length >= LONG else [slice(None)]:
        piece = np.ascontiguousarray(a.mid[..., each]) @ b.mid[..., each, :]
        mid += piece
        pieces += np.abs(piece, out=piece)
    # The sum of all sizes is at most the root of the length times the norm.
    size = _SO_FAR * pieces + norm if length >= LONG else np.sqrt(length) * norm
    carried: Any = float_type.unit * size + float_type.tiny * length
    if not a.is_all_exact:
        carried = carried + _passed_on(a, b.mid, right)
    if not b.is_all_exact:
        carried = carried + _passed_on(_transposed(b), *(x.swapaxes(-1, -2) for x in (a.mid, left))).swapaxes(
            -1, -2
        )
    if not a.is_all_exact and not b.is_all_exact:
        carried = carried + _SCATTER * np.sqrt(a.radius**2 @ b.radius**2)
    terms = Terms(carried, size + carried, np.zeros(mid.shape), np.full(mid.shape, _in_a_row(length)))
    estimate = smooth_bounds.summed(float_type, mid, terms)
    if _may_be_exact(a) or _may_be_exact(_transposed(b)):
        estimate = _tighter(estimate, matrix_product.bound(float_type, a, b))
    return Product(estimate, pieces + norm)


def _tighter(a: Bound, b: Bound) -> Bound:
    assert a.summed and b.summed
    takes_a = a.radius < b.radius
    terms = Terms(*(np.where(takes_a, *pair) for pair in zip(a.summed, b.summed, strict=True)))
    return Bound(b.mid, np.where(takes_a, a.radius, b.radius), summed=terms)
