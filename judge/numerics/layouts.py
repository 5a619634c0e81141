"""The ways in which a primitive's cells depend on its arguments' cells. A row lies along the last axis."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from math import prod
from typing import Any, NamedTuple

import numpy as np

from judge.errors import AuthorError
from judge.numerics.exact_cells import Cells, aligned, objects
from judge.numerics.floats import Bools, Objects, Shape
from judge.numerics.graph import Node
from judge.numerics.reals import Reals


class Movement(NamedTuple):
    """A numpy function that only copies cells, so that each pass can apply it to its own kind of array."""

    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    joins: bool = False  # it takes a list of arrays

    def __call__(self, *arrays: Any) -> Any:
        return self.function(arrays if self.joins else np.asarray(arrays[0]), *self.arguments)


class CellByCell:
    """With broadcasting."""

    def shape(self, args: Sequence[Node], detail: Any) -> Shape:
        return common_shape(*(each.shape for each in args))

    def demand(self, node: Node, need: Bools) -> list[Bools]:
        return [_unbroadcast(need, each.shape) for each in node.args]

    def exact(self, node: Node, need: Bools, reals: Reals, args: list[Cells]) -> Cells:
        if node.op.scaled and all(each.places is not None for each in args):
            picked = [Cells(self._pick(each.values, need), each.places) for each in args]
            if result := node.op.scaled(*picked):
                return _placed(result, need)
        columns = [self._reals(each, need) for each in args]
        rule = partial(node.op.exact, reals)
        return _placed(Cells(self._apply(rule, columns, need) if args else objects([rule()])), need)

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
        return [_unbroadcast(mask, each.shape) for mask, each in zip(masks, node.args, strict=True)]


class RowToCell(CellByCell):
    """A second argument is a mask."""

    def shape(self, args: Sequence[Node], detail: Any) -> Shape:
        return args[0].shape[:-1]

    def demand(self, node: Node, need: Bools) -> list[Bools]:
        masks = [np.broadcast_to(need[..., None], each.shape) for each in node.args]
        if len(masks) > 1 and node.args[1].known is not None:
            masks[0] = masks[0] & node.args[1].known
        return masks

    def _pick(self, values: Objects, need: Bools) -> Objects:
        return values[need]


class RowToRow(CellByCell):
    """The result has the shape of the last argument."""

    def shape(self, args: Sequence[Node], detail: Any) -> Shape:
        return args[-1].shape

    def demand(self, node: Node, need: Bools) -> list[Bools]:
        return [np.broadcast_to(need.any(-1, keepdims=True), each.shape) for each in node.args]

    def _pick(self, values: Objects, need: Bools) -> Objects:
        return values[np.asarray(need.any(-1))]

    def _apply(self, rule: Callable[..., Any], columns: list[list[Any]], need: Bools) -> Objects:
        return objects(chain.from_iterable(map(rule, *columns)))[self._pick(need, need).ravel()]


class Leaf(CellByCell):
    def exact(self, node: Node, need: Bools, reals: Reals, args: list[Cells]) -> Cells:
        return _placed(Cells(*node.run(node.op.exact, need)), need)


class Moving:
    def shape(self, args: Sequence[Node], detail: Movement) -> Shape:
        return tuple(detail(*(np.empty(each.shape, bool) for each in args)).shape)

    def demand(self, node: Node, need: Bools) -> list[Bools]:
        ends = np.cumsum([prod(each.shape) for each in node.args])

        def parts(flat: Objects) -> list[Objects]:
            pairs = zip(np.split(flat, ends[:-1]), node.args, strict=True)
            return [part.reshape(each.shape) for part, each in pairs]

        used = np.zeros(ends[-1], bool)
        used[np.asarray(node.detail(*parts(np.arange(ends[-1]))))[need]] = True
        return parts(used)

    def exact(self, node: Node, need: Bools, reals: Reals, args: list[Cells]) -> Cells:
        arrays, places = aligned(*args)
        moved = node.run(node.op.exact, *arrays)
        return Cells(moved if isinstance(moved, np.ndarray) else objects([moved]).reshape(()), places)


def _placed(cells: Cells, need: Bools) -> Cells:
    values = np.zeros(need.shape, object)
    values[need] = cells.values
    return Cells(values, cells.places)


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


def _unbroadcast(mask: Bools, shape: Shape) -> Bools:
    """Return the cells of an array of this shape that broadcasting puts under the mask."""
    if mask.shape == shape:
        return np.asarray(mask)
    padded = (1,) * (mask.ndim - len(shape)) + shape
    spread = tuple(axis for axis, size in enumerate(padded) if size != mask.shape[axis])
    return np.asarray(mask.any(spread) if spread else mask).reshape(shape)
