"""Evaluating a graph in plain floats, and exactly. `bound_pass` has the third way."""

from collections.abc import Container, Mapping, Sequence
from typing import Any

import numpy as np

from judge.numerics.exact_cells import Cells
from judge.numerics.floats import Bools, Floats
from judge.numerics.graph import Node, demand, evaluate
from judge.numerics.reals import Real, Reals


def simulate(roots: Sequence[Node], narrow: Container[Node] = ()) -> list[Floats]:
    """Run as a plain program would, with its overflows and its nan.

    That is in float64, but nodes in `narrow` are computed in float32.
    """

    def step(node: Node, args: list[Any]) -> Any:
        if node not in narrow:
            args = [np.asarray(each, np.float64) for each in args]
        value = node.run(node.op.value, *args) if node.known is None else node.known
        return np.asarray(value, np.float32 if node in narrow else np.float64)

    with np.errstate(all="ignore"):
        return [each.astype(np.float64) for each in evaluate(roots, step)]


def exact_step(node: Node, need: Bools, reals: Reals, args: list[Cells]) -> Cells:
    if node.known is not None:
        return Cells(node.known.astype(np.int64 if node.kind == "bool" else object).astype(object), 0)
    return node.op.layout.exact(node, need, reals, args)


def compute(wanted: Mapping[Node, Bools], reals: Reals) -> dict[Node, list[Real]]:
    """Return each root's wanted cells in row-major order, exactly or as balls. No other cell is computed."""
    needs = demand(wanted)

    def step(node: Node, args: list[Cells]) -> Cells:
        if node not in needs:
            return Cells(np.broadcast_to(np.zeros((), object), node.shape), 0)
        return exact_step(node, needs[node], reals, args)

    results = zip(wanted.items(), evaluate(list(wanted), step), strict=True)
    return {node: Cells(cells.values[mask], cells.places).reals().tolist() for (node, mask), cells in results}
