"""The three passes over a graph: in floats, in floats with a bound on the error, and exactly."""

from collections.abc import Container, Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np

from judge.numerics.bound import Bound
from judge.numerics.exact_cells import Cells
from judge.numerics.floats import Bools, Floats
from judge.numerics.graph import Node, ancestry, demand, evaluate
from judge.numerics.precisions import FloatType
from judge.numerics.reals import Real, Reals
from judge.numerics.smooth_bounds import read_integers

# The radii are rounded too: by about 1e-16 of themselves in each of at most millions of operations.
_RADIUS_ROUNDING = 1 + 1e-6


def simulate(
    roots: Sequence[Node], narrow: Container[Node] = (), stored: Container[Node] = ()
) -> list[Floats]:
    """Run as a plain program would, with its overflows and its nan.

    That is in float64, but nodes in `narrow` are computed in float32, and those in `stored` rounded to it.
    """

    def step(node: Node, args: list[Any]) -> Any:
        if node not in narrow:
            args = [np.asarray(each, np.float64) for each in args]
        value = node.run(node.op.value, *args) if node.known is None else node.known
        return np.asarray(value, np.float32 if node in narrow or node in stored else np.float64)

    with np.errstate(all="ignore"):
        return [each.astype(np.float64) for each in evaluate(roots, step)]


def propagate(roots: Sequence[Node], float_type: FloatType) -> list[Bound]:
    """Evaluate in float64, and bound the error of any sound program that computes in `float_type`."""

    # The terms of a sum are costly to carry, so they go on only towards another sum.
    joined: set[Node] = set()
    for node in reversed(ancestry(roots)):
        if node.op.is_sum or (node.op.copies and node in joined):
            joined.update(node.args)

    def step(node: Node, args: list[Bound]) -> Bound:
        if node.known is not None:
            bound = read_integers(node.known, float_type)
        else:
            bound = node.run(node.op.bound, float_type, *args)
            bound.mid, bound.radius = np.asarray(bound.mid), np.asarray(bound.radius)
            if not node.op.copies:
                bound = _checked(bound, float_type)
        if node not in joined:
            bound.summed = None
        bound.never_negative, bound.is_truth = node.never_negative, node.kind == "bool"
        return bound

    _keep_freed_memory()
    with np.errstate(all="ignore"):
        return [Bound(each.mid, np.asarray(each.radius * _RADIUS_ROUNDING)) for each in evaluate(roots, step)]


@cache
def _keep_freed_memory() -> None:
    """Half the time of a large pass went into page faults, as glibc gave each temporary array back.

    It keeps twice the largest block freed so far, up to 32 MB (see mallopt). This one is never touched.
    """
    np.empty(31 << 20, np.uint8)


def _checked(bound: Bound, float_type: FloatType) -> Bound:
    """Mark overflow and nan as unbounded."""
    if bound.most.max(initial=0) <= float_type.largest:
        return bound
    finite = bound.most <= float_type.largest
    summed = bound.summed and bound.summed._replace(carried=np.where(finite, bound.summed.carried, np.inf))
    return Bound(
        np.where(finite, bound.mid, 0), np.where(finite, bound.radius, np.inf), bound.as_read, summed
    )


def compute(wanted: Mapping[Node, Bools], reals: Reals) -> dict[Node, list[Real]]:
    """Return each root's wanted cells in row-major order, exactly or as balls. No other cell is computed."""
    needs = demand(wanted)

    def step(node: Node, args: list[Cells]) -> Cells:
        if node not in needs:
            return Cells(np.broadcast_to(np.zeros((), object), node.shape), 0)
        if node.known is not None:
            return Cells(node.known.astype(np.int64).astype(object), 0)
        return node.op.layout.exact(node, needs[node], reals, args)

    results = zip(wanted.items(), evaluate(list(wanted), step), strict=True)
    return {node: Cells(cells.values[mask], cells.places).reals().tolist() for (node, mask), cells in results}
