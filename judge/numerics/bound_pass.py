"""Evaluating a graph in float64, with a bound on the error of any sound program."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, reduce
from math import prod
from typing import Any

import numpy as np

from judge.numerics.bound import UNMARKED, Bound, Choice, Terms
from judge.numerics.floats import Bools, Objects
from judge.numerics.graph import MAX_CELLS, Node, ancestry, evaluate
from judge.numerics.precisions import FLOAT64, FloatType
from judge.numerics.smooth_bounds import as_float, read_integers
from judge.numerics.twins import twins_of
from judge.numerics.whole_bound import WholeBound

# For some choices, the outcome that each of some cells is held to. None gives the node's doubtful cells up.
Pins = Mapping[Node, Mapping[int, float] | None]

# The radii are rounded too: by about 1e-16 of themselves in each of at most millions of operations.
_RADIUS_ROUNDING = 1 + 1e-6
# A cell keeps the least mark that reaches it, so a choice outranks a fault: turned, it may avoid that fault.
_FAULT = UNMARKED // 2
# An error of this share of a step's values is past all use.
_GROWN = 1e-3


def propagate(roots: Sequence[Node], float_type: FloatType, *, whole: bool = False) -> list[Bound]:
    """Where a choice is in doubt, the radius covers all its outcomes."""
    return BoundPass(float_type, whole=whole).run(roots)


class BoundPass:
    """One pass. It marks each cell that depends on a possible crash and, if given `pins`, on a close choice.

    `whole` adds the bound of the whole computation, and `finds_twins` the knowledge of equal cells.
    """

    steps_taken = 0  # by all passes, for a search that is bounded by work

    def __init__(
        self,
        float_type: FloatType,
        pins: Pins | None = None,
        *,
        whole: bool = False,
        finds_twins: bool = False,
    ) -> None:
        self.float_type, self.pins, self.finds_twins = float_type, pins, finds_twins
        self.grew_at: Node | None = None  # the first step with a large error, in a whole pass
        self._whole = WholeBound() if whole else None
        self._marked: list[tuple[Node, Choice | None]] = []
        self._joined: set[Node] = set()
        self._additions = 0

    def run(self, roots: Sequence[Node]) -> list[Bound]:
        # The terms of a sum are costly to carry, so they go on only towards another sum.
        for node in reversed(ancestry(roots)):
            if node.op.is_sum or (node.op.copies and node in self._joined):
                self._joined.update(node.args)
        _keep_freed_memory()
        with np.errstate(all="ignore"):
            bounds = evaluate(roots, self.step)
            return [Bound(b.mid, np.asarray(b.radius * _RADIUS_ROUNDING), marks=b.marks) for b in bounds]

    def origin(self, mark: int) -> tuple[Node, int, Choice | None]:
        """The node and the cell that a mark began at, with the choice there. None stands for a fault."""
        index, cell = divmod(mark % _FAULT, MAX_CELLS)
        return self._marked[index][0], cell, self._marked[index][1]

    def step(self, node: Node, args: list[Bound]) -> Bound:
        BoundPass.steps_taken += 4 if self._whole else 1
        if node.known is not None:
            bound = read_integers(node.known)
        else:
            # Programs compute in integers without rounding, so only our own float64 can err there.
            float_type = self.float_type
            if node.is_integer and all(each.is_integer for each in node.args):
                float_type = FLOAT64
            else:
                pairs = zip(node.args, args, strict=True)
                args = [as_float(a, float_type) if parent.is_integer else a for parent, a in pairs]
            bound = self._applied(node, float_type, args)
        if node not in self._joined:
            bound.summed = None
        if self.finds_twins:
            bound.twins = twins_of(node, args, bound)
        bound.never_negative, bound.is_truth = node.never_negative, node.kind == "bool"
        return bound

    def _applied(self, node: Node, float_type: FloatType, args: list[Bound]) -> Bound:
        bound = (
            self._summed(node, float_type, args)
            if node.op.is_sum
            else node.run(node.op.bound, float_type, *args)
        )
        bound.mid, bound.radius = np.asarray(bound.mid), np.asarray(bound.radius)
        marks = []
        if not node.op.copies and not bound.most.max(initial=0) <= float_type.largest:
            lost = ~(bound.most <= float_type.largest)
            bound = _given_up(bound, lost)
            marks.append(self._marks(node, lost & _may_crash(node, args), None))
        if self.pins is not None and bound.choice and bound.choice.cells.any():
            bound, choice = self._pinned(node, args, bound, bound.choice, self.pins.get(node, {}))
            marks.append(self._marks(node, choice.cells, choice))
        if any(each.marks is not None for each in args):
            marks.append(node.op.layout.least(node, [_marks_of(each) for each in args], args))
        if marks:
            least = reduce(np.minimum, marks)
            holds = np.where(least < _FAULT, bound.radius > 0, np.isinf(bound.radius)) & (least != UNMARKED)
            bound.marks = np.where(holds, least, UNMARKED) if holds.any() else None
        if self._whole:
            bound = self._whole.tightened(node, args, bound)
            self.grew_at = self.grew_at or (node if _has_grown(node, args, bound) else None)
        return bound

    def _summed(self, node: Node, float_type: FloatType, args: list[Bound]) -> Bound:
        self._additions += prod(node.shape) * (
            1 if node.op.layout.is_cell_by_cell else node.args[0].shape[-1]
        )
        bound = node.run(node.op.bound, float_type, *args)
        if bound.summed and bound.summed.number.max(initial=0) > 2 * self._additions + 8:
            # More terms than the formula has additions, as in a, b = b, a + b. No program spells them out.
            bound = node.run(node.op.bound, float_type, *(replace(each, summed=None) for each in args))
            bound.summed = Terms(bound.radius, bound.most, bound.step, np.full(node.shape, np.inf))
        return bound

    def _pinned(
        self, node: Node, args: list[Bound], bound: Bound, choice: Choice, pins: Mapping[int, float] | None
    ) -> tuple[Bound, Choice]:
        mid, radius, doubtful = np.array(bound.mid), np.array(bound.radius), np.array(choice.cells)
        if pins is None:
            radius[doubtful], doubtful[...] = np.inf, False
        for cell, outcome in (pins or {}).items():
            twins = twins_of(node, args, bound)
            same = doubtful & (twins == twins.flat[cell])
            mid[same], radius[same], doubtful[same] = outcome, 0, False
        return Bound(mid, radius), choice._replace(cells=doubtful)

    def _marks(self, node: Node, cells: Bools, choice: Choice | None) -> Objects:
        first = (0 if choice else _FAULT) + len(self._marked) * MAX_CELLS
        self._marked.append((node, choice))
        return np.where(cells, first + np.arange(prod(node.shape)).reshape(node.shape), UNMARKED)


def _marks_of(bound: Bound) -> Any:
    return np.broadcast_to(UNMARKED, bound.mid.shape) if bound.marks is None else bound.marks


def _given_up(bound: Bound, lost: Bools) -> Bound:
    summed = bound.summed and bound.summed._replace(carried=np.where(lost, np.inf, bound.summed.carried))
    mid = np.where(np.isfinite(bound.mid), bound.mid, 0)
    return replace(bound, mid=mid, radius=np.where(lost, np.inf, bound.radius), summed=summed)


def _may_crash(node: Node, args: list[Bound]) -> Any:
    """Of an unbounded cell. If only an argument's radius was too large, nothing says that it overflows."""
    if not args:
        return True

    def depends_on(cells: list[Any]) -> Any:
        return node.op.layout.least(node, [np.where(each, 0, UNMARKED) for each in cells], args) == 0

    is_wide = [each.radius > np.maximum(np.abs(each.mid), 1) for each in args]
    is_risky = [(at in node.op.risky) & (2 * each.spread > np.abs(each.mid)) for at, each in enumerate(args)]
    return ~depends_on(is_wide) | depends_on(is_risky)


def _has_grown(node: Node, args: list[Bound], bound: Bound) -> bool:
    if node.op.copies or node.kind != "real":
        return False
    size = max(np.abs(each.mid).max(initial=0) for each in (bound, *args))
    return bool(bound.radius.max(initial=0) > _GROWN * max(size, 1))


@cache
def _keep_freed_memory() -> None:
    """Half the time of a large pass went into page faults, as glibc gave each temporary array back.

    It keeps twice the largest block freed so far, up to 32 MB (see mallopt). This one is never touched.
    """
    np.empty(31 << 20, np.uint8)
