"""The ways in which a primitive's cells depend on its arguments' cells. A row lies along the last axis."""

from collections.abc import Callable, Sequence
from functools import partial, reduce
from itertools import chain
from math import prod
from typing import Any, NamedTuple

import numpy as np

from judge.errors import AuthorError
from judge.numerics.bound import UNMARKED, Bound
from judge.numerics.choice_bounds import branches_agree
from judge.numerics.exact_cells import Cells, aligned, objects, placed
from judge.numerics.floats import Bools, Objects, Shape
from judge.numerics.graph import Node
from judge.numerics.reals import Reals


class Movement(NamedTuple):
    """A numpy function that only copies cells, so that each pass can apply it to its own kind of array."""

    function: Callable[..., Any]
    arguments: tuple[Any, ...]

    def __call__(self, *arrays: Any) -> Any:
        return self.function(*map(np.asarray, arrays), *self.arguments)


class CellByCell:
    """With broadcasting."""

    is_cell_by_cell = True

    def shape(self, args: Sequence[Node], detail: Any) -> Shape:
        return common_shape(*(each.shape for each in args))

    def demand(self, node: Node, need: Bools) -> list[Bools]:
        return [unbroadcast(need, each.shape) for each in node.args]

    def least(self, node: Node, marks: list[Objects], args: list[Bound]) -> Objects:
        return np.asarray(reduce(np.minimum, marks))

    def _least_along(self, marks: Objects, axis: int) -> Objects:
        return np.asarray(marks.min(axis, keepdims=True, initial=UNMARKED))

    def carry(self, node: Node, slopes: Sequence[Any], changes: list[Objects]) -> Objects:
        terms = (np.asarray(slope)[..., None] * each for slope, each in zip(slopes, changes, strict=True))
        return np.asarray(reduce(np.add, terms))

    def exact(self, node: Node, need: Bools, reals: Reals, args: list[Cells]) -> Cells:
        if node.op.scaled and all(each.places is not None for each in args):
            picked = [Cells(self._pick(each.values, need), each.places) for each in args]
            if result := node.op.scaled(*picked):
                return placed(result, need)
        columns = [self._reals(each, need) for each in args]
        rule = partial(node.op.exact, reals)
        return placed(Cells(self._apply(rule, columns, need) if args else objects([rule()])), need)

    def _pick(self, values: Objects, need: Bools) -> Objects:
        return (values if values.shape == need.shape else np.broadcast_to(values, need.shape))[need]

    def _reals(self, cells: Cells, need: Bools) -> list[Any]:
        # Making a fraction is slow, so do it before broadcasting repeats the cell.
        if cells.values.size < np.count_nonzero(need):
            cells = Cells(cells.reals())
        return list(Cells(self._pick(cells.values, need), cells.places).reals().tolist())

    def _apply(self, rule: Callable[..., Any], columns: list[list[Any]], need: Bools) -> Objects:
        return objects(map(rule, *columns))


class Branching(CellByCell):
    """A condition and two branches. A known condition needs only the branch that it takes."""

    def demand(self, node: Node, need: Bools) -> list[Bools]:
        taken = node.args[0].known
        masks = [need] * 3 if taken is None else [need, need & taken, need & ~taken]
        return [unbroadcast(mask, each.shape) for mask, each in zip(masks, node.args, strict=True)]

    def least(self, node: Node, marks: list[Objects], args: list[Bound]) -> Objects:
        (condition, yes, no), taken = marks, args[0].mid != 0
        # Between values that agree, the choice is not worth following.
        condition = np.where(np.isfinite(args[0].radius) & branches_agree(*args[1:]), UNMARKED, condition)
        return np.where(args[0].exact, np.where(taken, yes, no), np.minimum(condition, np.minimum(yes, no)))


class RowToCell(CellByCell):
    """A second argument is a mask."""

    is_cell_by_cell = False

    def shape(self, args: Sequence[Node], detail: Any) -> Shape:
        return args[0].shape[:-1]

    def demand(self, node: Node, need: Bools) -> list[Bools]:
        masks = [np.broadcast_to(need[..., None], each.shape) for each in node.args]
        if len(masks) > 1 and node.args[1].known is not None:
            masks[0] = masks[0] & node.args[1].known
        return masks

    def least(self, node: Node, marks: list[Objects], args: list[Bound]) -> Objects:
        if len(marks) > 1:
            marks = [np.where(args[1].zero, UNMARKED, marks[0]), marks[1]]
        return self._least_along(super().least(node, marks, args), -1)[..., 0]

    def carry(self, node: Node, slopes: Sequence[Any], changes: list[Objects]) -> Objects:
        return np.asarray(super().carry(node, slopes, changes).sum(-2))

    def _pick(self, values: Objects, need: Bools) -> Objects:
        return values[need]


class RowToRow(CellByCell):
    """The result has the shape of the last argument."""

    is_cell_by_cell = False

    def shape(self, args: Sequence[Node], detail: Any) -> Shape:
        return args[-1].shape

    def demand(self, node: Node, need: Bools) -> list[Bools]:
        return [np.broadcast_to(need.any(-1, keepdims=True), each.shape) for each in node.args]

    def least(self, node: Node, marks: list[Objects], args: list[Bound]) -> Objects:
        rows = super().least(node, [self._least_along(each, -1) for each in marks], args)
        return np.broadcast_to(rows, node.shape)

    def _pick(self, values: Objects, need: Bools) -> Objects:
        return values[np.asarray(need.any(-1))]

    def _apply(self, rule: Callable[..., Any], columns: list[list[Any]], need: Bools) -> Objects:
        return objects(chain.from_iterable(map(rule, *columns)))[self._pick(need, need).ravel()]


class RowToRunning(RowToRow):
    """Each cell is made from those up to its own."""

    def least(self, node: Node, marks: list[Objects], args: list[Bound]) -> Objects:
        return np.minimum.accumulate(marks[0], -1)

    def carry(self, node: Node, slopes: Sequence[Any], changes: list[Objects]) -> Objects:
        return super().carry(node, slopes, changes).cumsum(-2)


class Taking(RowToRow):
    """A row, and indices into it."""

    def least(self, node: Node, marks: list[Objects], args: list[Bound]) -> Objects:
        picked = np.take_along_axis(marks[0], self._places(args[1].mid, marks[0].shape[-1]), -1)
        return np.where(args[1].exact, picked, np.minimum(marks[1], self._least_along(marks[0], -1)))

    def carry(self, node: Node, slopes: Sequence[Any], changes: list[Objects]) -> Objects:
        """In place of slopes, it gets where the index is sure, and that index counted from the front."""
        is_sure, indices = slopes
        places = self._places(indices, changes[0].shape[-2])[..., None]
        return np.asarray(is_sure[..., None] * np.take_along_axis(changes[0], places, -2))

    def _places(self, indices: Objects, length: int) -> Objects:
        return np.asarray(indices % length, np.intp)


class Leaf(CellByCell):
    def exact(self, node: Node, need: Bools, reals: Reals, args: list[Cells]) -> Cells:
        return placed(Cells(*node.run(node.op.exact, need)), need)


class Moving:
    is_cell_by_cell = False

    def shape(self, args: Sequence[Node], detail: Movement) -> Shape:
        return tuple(np.shape(detail(*(np.empty(each.shape, bool) for each in args))))

    def _parts(self, node: Node, flat: Objects) -> list[Objects]:
        ends = np.cumsum([prod(each.shape) for each in node.args[:-1]], dtype=np.intp)
        return [part.reshape(each.shape) for part, each in zip(np.split(flat, ends), node.args, strict=True)]

    def _origins(self, node: Node) -> tuple[Objects, int]:
        """Each cell's place among all the cells of the arguments, and their number."""
        count = sum(prod(each.shape) for each in node.args)
        return np.asarray(node.detail(*self._parts(node, np.arange(count)))), count

    def demand(self, node: Node, need: Bools) -> list[Bools]:
        origins, count = self._origins(node)
        used = np.zeros(count, bool)
        used[origins[need]] = True
        return self._parts(node, used)

    def least(self, node: Node, marks: list[Objects], args: list[Bound]) -> Objects:
        return np.asarray(node.detail(*marks))

    def carry(self, node: Node, slopes: Sequence[Any], changes: list[Objects]) -> Objects:
        flat = [each.reshape(-1, each.shape[-1]) for each in changes]
        return np.asarray((np.concatenate(flat) if len(flat) > 1 else flat[0])[self._origins(node)[0]])

    def exact(self, node: Node, need: Bools, reals: Reals, args: list[Cells]) -> Cells:
        arrays, places = aligned(*args)
        moved = node.run(node.op.exact, *arrays)
        return Cells(moved if isinstance(moved, np.ndarray) else objects([moved]).reshape(()), places)


def common_shape(*shapes: Shape) -> Shape:
    distinct = set(shapes) - {()}
    if len(distinct) <= 1:
        return distinct.pop() if distinct else ()
    try:
        return np.broadcast_shapes(*distinct)
    except ValueError:
        raise AuthorError(
            f"shapes {' and '.join(map(str, shapes))} do not broadcast. Axes are matched from the right: "
            "add one with [:, None], or reduce with keepdims=True"
        ) from None


def unbroadcast(mask: Bools, shape: Shape) -> Bools:
    """Return the cells of an array of this shape that broadcasting puts under the mask."""
    if mask.shape == shape:
        return np.asarray(mask)
    padded = (1,) * (mask.ndim - len(shape)) + shape
    spread = tuple(axis for axis, size in enumerate(padded) if size != mask.shape[axis])
    return np.asarray(mask.any(spread) if spread else mask).reshape(shape)
