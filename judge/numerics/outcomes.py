"""All that sound programs may compute: a bound for each way in which the close choices can go."""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, field
from math import prod

import numpy as np

from judge.numerics.bound import UNMARKED, Bound
from judge.numerics.bound_pass import BoundPass, Pins
from judge.numerics.floats import Bools
from judge.numerics.graph import Node, Source, ancestry
from judge.numerics.precisions import FloatType
from judge.numerics.whole_bound import is_worth_it

MOST_PATHS = 64
# Each path is a pass, so a large formula gets fewer. In cells, with so many more for each node.
_BUDGET, _NODE_COST, _WHOLE_COST = 1 << 24, 1000, 8


@dataclass
class Outcomes:
    """Of one form of the formula."""

    paths: list[list[Bound]] = field(default_factory=list)  # a bound for each root
    fault: tuple[int, Node] | None = None  # a root, and a step before it where a sound program may crash
    grew_at: Node | None = None  # where the errors of a long computation became large
    covers_choices: bool = False  # there were too many paths, so one radius holds them all


def outcomes_of(
    forms: Sequence[Sequence[Node]],
    shown: Sequence[Bools],
    float_type: FloatType,
    is_wide: Callable[[list[Bound]], bool],
) -> list[Outcomes]:
    """The first form is the formula itself. Each has one root for each mask of the cells that matter."""
    bounds = BoundPass(float_type, {}).run([root for form in forms for root in form])
    found = []
    for at, roots in enumerate(forms):
        own = bounds[at * len(roots) :][: len(roots)]
        is_marked = _first_mark(own, shown) is not None
        whole = (is_marked or is_wide(own)) and is_worth_it(roots)
        if not whole and not is_marked:
            found.append(Outcomes([own]))
            continue
        search = _Search(roots, shown, float_type, {node.source for node in ancestry(forms[0])}, whole=whole)
        if not search.follow({}, 1):
            search.found = Outcomes(covers_choices=True)
            search.follow(None, 1)
        found.append(search.found)
    return found


def _first_mark(bounds: Sequence[Bound], shown: Sequence[Bools]) -> tuple[int, int] | None:
    """The least mark on a cell that matters, and its root."""
    marks = (
        (int(bound.marks.ravel().min(where=mask, initial=UNMARKED)), root)
        for root, (bound, mask) in enumerate(zip(bounds, shown, strict=True))
        if bound.marks is not None
    )
    return min((each for each in marks if each[0] != UNMARKED), default=None)


class _Search:
    def __init__(
        self,
        roots: Sequence[Node],
        shown: Sequence[Bools],
        float_type: FloatType,
        lines: Container[Source | None],
        *,
        whole: bool,
    ) -> None:
        self.roots, self.shown, self.float_type, self.lines, self.whole = (
            roots,
            shown,
            float_type,
            lines,
            whole,
        )
        self.found = Outcomes()
        self.finds_twins = False  # it costs time, and matters only to a choice
        cost = sum(prod(node.shape) + _NODE_COST for node in ancestry(roots)) * (_WHOLE_COST if whole else 1)
        self.most_paths = int(np.clip(_BUDGET // cost, 2, MOST_PATHS))
        self.passes_left = 3 * self.most_paths

    def follow(self, pins: Pins | None, paths: int) -> bool:
        """Try each outcome of the first close choice that is left. False if there are too many paths.

        `paths` is how many there would be if all had as many choices as this one. Without pins, one bound
        covers all the outcomes.
        """
        self.passes_left -= 1
        if pins is not None and (paths > self.most_paths or self.passes_left < 0):
            return False
        bound_pass = BoundPass(self.float_type, pins, whole=self.whole, finds_twins=self.finds_twins)
        bounds = bound_pass.run(self.roots)
        if first := _first_mark(bounds, self.shown):
            node, cell, choice = bound_pass.origin(first[0])
            if choice is None or pins is None:
                self.found.fault = self.found.fault or (first[1], node)
            elif not self.finds_twins:
                self.finds_twins = True
                return self.follow(pins, paths)
            elif node.source not in self.lines:
                # A form is only known to equal the formula, so a choice of its own may lead anywhere.
                return self.follow({**pins, node: None}, paths)
            else:
                held = pins.get(node) or {}
                ways = choice.ways(cell, held)
                return all(
                    self.follow({**pins, node: {**held, cell: way}}, paths * len(ways)) for way in ways
                )
        self.found.paths.append(bounds)
        self.found.grew_at = self.found.grew_at or bound_pass.grew_at
        return True
