"""The matrix product: a sum of products in any order, bounded by a few products of sizes."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from judge.numerics import ball
from judge.numerics.ball import Ball
from judge.numerics.bound import Bound, Terms
from judge.numerics.exact_cells import MAX_BITS, Cells, objects, placed
from judge.numerics.floats import Bools, Floats, Objects, Shape
from judge.numerics.graph import Node
from judge.numerics.layouts import CellByCell, common_shape, unbroadcast
from judge.numerics.precisions import FloatType
from judge.numerics.reals import Real, Reals
from judge.numerics.smooth_bounds import summed

# From this length on, the sum's own roundings dwarf those of reading its factors.
_LONG = 64


def bound(float_type: FloatType, a: Bound, b: Bound) -> Bound:
    length, unit = a.mid.shape[-1], float_type.unit
    mid, left, right = a.mid @ b.mid, a.size, b.size
    is_long = length >= _LONG
    if is_long and all(each.is_all_exact or (each.radius <= 2 * unit * each.size).all() for each in (b, a)):
        size = left @ right
        size *= 1 + 9 * unit
        carried = size * (5 * unit)
    else:
        size = a.most @ b.most
        by_right = 0.0 if b.is_all_exact else (left + 1.5 * a.radius) @ b.radius
        by_left = 0.0 if a.is_all_exact else a.radius @ (right + 1.5 * b.radius)
        carried = by_right + by_left + unit * size
    # Counting terms takes another product, which a few zeros in a long sum do not repay.
    is_dense = is_long and all(np.count_nonzero(each.zero) <= each.mid.size // _LONG for each in (a, b))
    number = np.float64(length) if is_dense else _count(~a.zero, ~b.zero)
    carried += float_type.tiny * number
    step = np.zeros(())
    if not is_dense or (a.exact.all(-1).any() and b.exact.all(-2).any()):
        # Products of exact factors are exact if they fit, and all are multiples of one step.
        step = _lowest_step(a, -1) * _lowest_step(b, -2)
        exact = float_type.holds(size, step) & np.isfinite(carried)
        if exact.any() and not (a.is_all_exact and b.is_all_exact):
            exact &= _count(~a.zero, ~b.zero) == _count(a.exact & ~a.zero, b.exact & ~b.zero)
        step, carried = np.where(exact, step, 0), np.where(exact, 0, carried)
    total = summed(float_type, mid, Terms(carried, size, step, np.asarray(number)))
    total.summed = Terms(carried, size, *(np.broadcast_to(each, mid.shape) for each in (step, number)))
    return total


def _lowest_step(factor: Bound, axis: int) -> Floats:
    return np.asarray(factor.step.min(axis, keepdims=True, where=factor.exact, initial=np.inf))


def _count(left: Bools, right: Bools) -> Any:
    """How many terms have both factors among these."""
    return (left.astype(np.float32) @ right.astype(np.float32)).astype(np.float64)


class RowByColumn(CellByCell):
    """Both arguments are stacks of matrices."""

    is_cell_by_cell = False

    def shape(self, args: Sequence[Node], detail: Any) -> Shape:
        left, right = (each.shape for each in args)
        return (*common_shape(left[:-2], right[:-2]), left[-2], right[-1])

    def demand(self, node: Node, need: Bools) -> list[Bools]:
        (left, right), lead = (each.shape for each in node.args), node.shape[:-2]
        rows = np.broadcast_to(need.any(-1, keepdims=True), lead + left[-2:])
        columns = np.broadcast_to(need.any(-2, keepdims=True), lead + right[-2:])
        return [unbroadcast(rows, left), unbroadcast(columns, right)]

    def least(self, node: Node, marks: list[Objects], args: list[Bound]) -> Objects:
        rows, columns = (self._least_along(each, axis) for each, axis in zip(marks, (-1, -2), strict=True))
        return np.asarray(np.minimum(rows, columns))

    def carry(self, node: Node, slopes: Sequence[Any], changes: list[Objects]) -> Objects:
        right, left = slopes
        flat = changes[1].reshape(*right.shape[:-1], right.shape[-1] * changes[1].shape[-1])
        by_left = right.swapaxes(-1, -2)[..., None, :, :] @ changes[0]
        return np.asarray(by_left + (left @ flat).reshape(by_left.shape))

    def exact(self, node: Node, need: Bools, reals: Reals, args: list[Cells]) -> Cells:
        a, b = args[0], Cells(args[1].values.swapaxes(-1, -2), args[1].places)
        cells = np.argwhere(need).tolist()
        rows, columns = (_Lines(each, node.shape[:-2], reals) for each in (a, b))
        pairs = [((*lead, row), (*lead, column)) for *lead, row, column in cells]
        if a.places is not None and b.places is not None:
            sums = objects(rows.values[i].dot(columns.values[j]) for i, j in pairs)
            if max(4 * (a.places + b.places), *map(int.bit_length, sums.tolist())) <= MAX_BITS:
                return placed(Cells(sums, a.places + b.places), need)
        dots = (
            rows.weigh(i, columns, j)
            or columns.weigh(j, rows, i)
            or node.op.exact(reals, rows[i], columns[j])
            for i, j in pairs
        )
        return placed(Cells(objects(dots)), need)


class _Lines:
    """The rows of a stack of matrices. Each view of one is made once."""

    def __init__(self, cells: Cells, lead: Shape, reals: Reals) -> None:
        self.values = np.broadcast_to(cells.values, lead + cells.values.shape[-2:])
        self._places, self._reals = cells.places, reals
        self._lists: dict[Shape, list[Real]] = {}
        self._balls: dict[Shape, tuple[Objects, int, int] | None] = {}
        self._scale = reals.enclose(Cells(objects([1]), cells.places).reals()[0])

    def __getitem__(self, at: Shape) -> list[Real]:
        if at not in self._lists:
            self._lists[at] = Cells(self.values[at], self._places).reals().tolist()
        return self._lists[at]

    def _aligned(self, at: Shape) -> tuple[Objects, int, int] | None:
        """A row of balls as integers, with their largest radius and one exponent."""
        if at not in self._balls:
            balls = [each for each in self.values[at].tolist() if isinstance(each, Ball)]
            self._balls[at] = None
            if balls and len(balls) == self.values.shape[-1]:
                exponent = max(each.magnitude for each in balls) - self._reals.bits
                mids, radii = zip(*(each.at(exponent) for each in balls), strict=True)
                self._balls[at] = objects(mids), max(radii), exponent
        return self._balls[at]

    def weigh(self, at: Shape, other: "_Lines", other_at: Shape) -> Ball | None:
        """Decimal weights times balls, as in each step of a network, without a Python call for each term."""
        if self._places is None or not (aligned := other._aligned(other_at)):
            return None
        (mids, radius, exponent), weights = aligned, self.values[at]
        if not (size := sum(map(abs, weights.tolist()))):
            return None
        return ball.multiply(Ball(weights.dot(mids), size * radius, exponent), self._scale, self._reals.bits)


def exact(reals: Reals, row: Sequence[Real], column: Sequence[Real]) -> Real:
    return reals.total(list(map(reals.mul, row, column)))


def derivative(a: Bound, b: Bound) -> tuple[Floats, Floats]:
    return b.mid, a.mid
