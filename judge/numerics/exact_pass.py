"""The precise pass: evaluate only the wanted cells of a graph, exactly or in balls.

Sums and products of decimals stay scaled integers, which numpy loops over without a Python call for each
cell. Everything else goes through `Reals`, one cell at a time.
"""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import partial
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from judge.numerics.demand import demand, unbroadcast
from judge.numerics.floats import Bools, Objects
from judge.numerics.graph import Node, Shape, evaluate
from judge.numerics.reals import EXACT_LENGTH_FACTOR, Real, Reals


class _Cells(NamedTuple):
    """An object array that is valid where it is needed: integers over 10^places, or else `Real`s."""

    values: Objects
    places: int | None

    def picked(self, shape: Shape, need: Bools) -> Objects:
        return (self.values if self.values.shape == shape else np.broadcast_to(self.values, shape))[need]

    def reals(self, values: Objects) -> list[Real]:
        cells: list[Any] = values.tolist()
        if not self.places:
            return cells
        scale = 10**self.places
        return [Fraction(value, scale) if value else 0 for value in cells]

    def general(self) -> Objects:
        return _objects(self.reals(self.values.ravel())).reshape(self.values.shape)


def compute(wanted: Mapping[Node, Bools], reals: Reals) -> dict[Node, list[Real]]:
    """Return each root's wanted cells, in row-major order."""
    needs = demand(wanted)

    def step(node: Node, args: list[_Cells]) -> _Cells:
        if node not in needs:
            return _Cells(np.broadcast_to(np.zeros((), object), node.shape), 0)
        if node.known is not None:
            return _Cells(node.known.astype(np.int64).astype(object), 0)
        if node.op == "move":
            return _moved(node, args)
        need = needs[node]
        cells, places = _scaled(node, args, need, reals) or (_general(node, args, need, reals), None)
        values = np.zeros(node.shape, object)
        values[need] = cells
        return _Cells(values, places)

    results = zip(wanted.items(), evaluate(list(wanted), step), strict=True)
    return {node: cells.reals(cells.picked(node.shape, mask)) for (node, mask), cells in results}


def _objects(values: Iterable[Any]) -> Objects:
    # np.array would unpack a Ball, which is a tuple.
    return np.fromiter(values, object)


def _moved(node: Node, args: list[_Cells]) -> _Cells:
    alike = len({each.places for each in args}) == 1
    moved = node.detail(*(each.values if alike else each.general() for each in args))
    if not isinstance(moved, np.ndarray):
        moved = _objects([moved]).reshape(())
    return _Cells(moved, args[0].places if alike else None)


def _scaled(node: Node, args: list[_Cells], need: Bools, reals: Reals) -> tuple[Objects, int] | None:
    """Compute the needed cells in scaled integers, where the operation allows."""
    if node.op in ("input", "constant"):
        return node.detail.scaled(need)  # type: ignore[no-any-return]
    scales = [each.places for each in args if each.places is not None]
    if len(scales) < len(args) or node.op not in ("add", "mul", "neg", "sum", "max", "where"):
        return None
    if node.op == "max":
        rows, allowed = args[0].values[need], args[1].values[need].astype(bool)
        return (rows.max(-1, where=allowed, initial=rows.min()), scales[0]) if allowed.any(-1).all() else None
    if node.op == "sum":
        return args[0].values[need].sum(-1), scales[0]
    picked = [each.picked(node.shape, need) for each in args]
    if node.op == "neg":
        return -picked[0], scales[0]
    if node.op == "mul":
        # The factors passed this test themselves, so the work is bounded even if the product fails it.
        product = picked[0] * picked[1]
        longest = max(max(map(int.bit_length, product.tolist())), 4 * sum(scales))
        return (product, sum(scales)) if longest <= EXACT_LENGTH_FACTOR * reals.bits else None
    places = max(scales[-2:])
    left, right = (
        each if own == places else each * 10 ** (places - own)
        for each, own in zip(picked[-2:], scales[-2:], strict=True)
    )
    return left + right if node.op == "add" else np.where(picked[0] != 0, left, right), places


def _general(node: Node, args: list[_Cells], need: Bools, reals: Reals) -> Objects:
    if node.op == "pi":
        return _objects([reals.pi()])
    reductions: dict[str, Callable[..., Real]] = {"sum": reals.total, "max": reals.largest}
    rearrangements: dict[str, Callable[..., Iterable[Real]]] = {
        "cumsum": lambda row: accumulate(row, reals.add),
        "sort": reals.sort,
        "argsort": reals.argsort,
        "take": reals.take,
    }
    if node.op in reductions or node.op in rearrangements:
        needed_rows = need if node.op in reductions else np.asarray(need.any(-1))
        rows = [map(each.reals, each.values[needed_rows]) for each in args]
        if node.op in reductions:
            return _objects(map(reductions[node.op], *rows))
        filled = _objects(cell for row in map(rearrangements[node.op], *rows) for cell in row)
        return filled[need[needed_rows].ravel()]
    if node.op == "div":
        # A row usually shares its divisor.
        shared = unbroadcast(need, args[1].values.shape)
        reciprocals = _Cells(np.zeros(shared.shape, object), None)
        reciprocals.values[shared] = _objects(map(reals.reciprocal, args[1].reals(args[1].values[shared])))
        args = [args[0], reciprocals]
    function: Callable[..., Real]
    if node.op in ("sin", "cos", "tanh", "erf"):
        function = partial(reals.gentle, node.op)
    elif node.op in ("floor", "round"):
        function = partial(reals.to_integer, rule=node.detail)
    else:
        function = reals.mul if node.op == "div" else getattr(reals, node.op)
    return _objects(map(function, *(each.reals(each.picked(node.shape, need)) for each in args)))
