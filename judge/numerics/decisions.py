"""Python's `if`, `while` and indices on a formula's arrays: each needs a value while the graph is recorded.

A decision goes the true way. `other_ways` lists those that rounding error could turn, and the formula is then
recorded again with that turn.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from math import ceil, floor, prod
from typing import Any, TypeVar

import numpy as np

from judge.errors import AuthorError
from judge.numerics.bound import Bound
from judge.numerics.bound_pass import BoundPass
from judge.numerics.exact_cells import Cells
from judge.numerics.floats import Objects
from judge.numerics.graph import DECIDER, Node
from judge.numerics.infinity import without_infinity
from judge.numerics.outcomes import MOST_PATHS, outcomes_of
from judge.numerics.passes import compute, exact_step
from judge.numerics.precisions import FLOAT64, FloatType
from judge.numerics.reals import UNKNOWN, NoValue, Reals

# The outcome that some decisions are held to, by their number and their cell.
Turns = Mapping[tuple[int, int], int]
# Picks the outcome of a close decision, from the true one and the others that it can have.
Pick = Callable[[int, list[int]], int]
Value = TypeVar("Value")

MOST_DECISIONS = 20_000
_USUAL, _LAST = Reals(256), Reals(8192, last=True)


class Unbounded(Exception):
    """A sound program may crash at this decision, or reach too many outcomes."""

    def __init__(self, node: Node, *, may_crash: bool = False) -> None:
        self.node, self.may_crash = node, may_crash


class Decisions:
    def __init__(
        self, turns: Turns | None = None, pick: Pick | None = None, float_type: FloatType = FLOAT64
    ) -> None:
        """With `pick`, that decides whatever is close in `float_type`."""
        self.turns, self._pick = dict(turns or {}), pick
        self.made: list[tuple[Node, Objects]] = []
        self._pass = BoundPass(float_type)
        self._bounds: dict[Node, Bound] = {}
        self._exact: dict[Node, Cells] = {}

    @contextmanager
    def recording(self) -> Iterator[None]:
        token = DECIDER.set(self.decide)
        try:
            yield
        finally:
            DECIDER.reset(token)
            self._bounds, self._exact = {}, {}

    def decide(self, node: Node) -> Objects:
        if len(self.made) == MOST_DECISIONS:
            raise AuthorError(f"a formula makes at most {MOST_DECISIONS:,} decisions. Does this loop end?")
        node = without_infinity(node)
        with np.errstate(all="ignore"):
            bound = _extended(self._bounds, node, self._pass.step)
        values = self._true_values(node) if bound.radius.any() else bound.mid.astype(np.int64)
        for cell in np.flatnonzero(bound.radius).tolist() if self._pick else ():
            self.turns[len(self.made), cell] = self._picked(node, bound, cell, int(values.flat[cell]))
        for cell in range(values.size) if self.turns else ():
            values.flat[cell] = self.turns.get((len(self.made), cell), values.flat[cell])
        self.made.append((node, values))
        return values.astype(bool) if node.kind == "bool" else values

    def _picked(self, node: Node, bound: Bound, cell: int, true: int) -> int:
        assert self._pick is not None
        if node.kind == "bool":
            return self._pick(true, [1 - true])
        mid, radius = bound.mid.flat[cell], bound.radius.flat[cell]
        if not radius < MOST_PATHS:
            raise Unbounded(node)
        ways = range(ceil(mid - radius), floor(mid + radius) + 1)
        return self._pick(true, [each for each in ways if each != true])

    def _true_values(self, node: Node) -> Objects:
        def step(each: Node, args: list[Cells]) -> Cells:
            return exact_step(each, np.ones(each.shape, bool), _USUAL, args)

        values: Any = _extended(self._exact, node, step).reals().ravel().tolist()
        if any(each is UNKNOWN for each in values):
            values = compute({node: np.ones(node.shape, bool)}, _LAST)[node]
        # As in floats, a comparison with an undefined value is false. The input is then advisory.
        return np.array([0 if isinstance(each, NoValue) else int(each) for each in values]).reshape(
            node.shape
        )

    def other_ways(self, float_type: FloatType) -> Iterator[tuple[tuple[int, int], int]]:
        """Each turns one more decision, after those that are turned already. Raises Unbounded."""
        if not self.made:
            return
        nodes = [node for node, _ in self.made]
        everything = [np.ones(prod(node.shape), bool) for node in nodes]
        (found,) = outcomes_of([nodes], everything, float_type, lambda _: False)
        if found.fault:
            raise Unbounded(found.fault[1], may_crash=True)
        last = max(self.turns, default=(-1, 0))
        for number, (node, taken) in enumerate(self.made):
            low = np.min([path[number].mid - path[number].radius for path in found.paths], axis=0)
            high = np.max([path[number].mid + path[number].radius for path in found.paths], axis=0)
            low, high = (np.clip(each, 0, 1) if node.kind == "bool" else each for each in (low, high))
            for cell in np.flatnonzero((low < taken) | (high > taken)).tolist():
                if not high.flat[cell] - low.flat[cell] < MOST_PATHS:
                    raise Unbounded(node)
                ways = (
                    range(ceil(low.flat[cell]), floor(high.flat[cell]) + 1) if (number, cell) > last else ()
                )
                yield from (((number, cell), way) for way in ways if way != taken.flat[cell])


def _extended(known: dict[Node, Value], root: Node, step: Callable[[Node, list[Value]], Value]) -> Value:
    """Evaluate only what is new since the last decision, so that a loop takes linear time."""
    new, pending = set[Node](), [root]
    while pending:
        if (node := pending.pop()) not in known and node not in new:
            new.add(node)
            pending += node.inputs
    for node in sorted(new, key=lambda each: each.serial):
        known[node] = step(node, [known[each] for each in node.inputs])
    return known[root]
