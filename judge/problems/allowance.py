"""How far sound programs may stray from the answer to one input, cell by cell."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np

from judge.numerics.answers import Rounded, Target, is_wide
from judge.numerics.bound import Bound
from judge.numerics.floats import Bools, Floats
from judge.numerics.graph import Node
from judge.numerics.outcomes import Outcomes, outcomes_of
from judge.numerics.precisions import FloatType
from judge.numerics.ranges import SAFETY, allowance, is_blunt, steps_between
from judge.numerics.rounding import Range
from judge.problems.fields import Float, OutputField
from judge.problems.printed_digits import FixedDecimals, SignificantDigits

# The bound of a long computation holds only while errors stay small, and not at this many times the value.
_LOST = 10

# For some cells, each as its column and its place there: the steps below and above the answer that pass.
Turned = dict[tuple[int, int], tuple[int, int]]


class Column(NamedTuple):
    """One output field. Its arrays are flat."""

    field: OutputField
    node: Node
    rounding: FixedDecimals | SignificantDigits
    rounded: Rounded
    shown: Bools
    mask: Node | None

    def tolerance(self) -> Floats:
        """What the statement itself allows."""
        if not isinstance(self.field, Float) or not isinstance(self.rounding, SignificantDigits):
            return np.zeros(())
        size = np.abs(self.rounding.values(self.rounded.steps))
        return np.asarray(np.maximum(self.field.abs_tol, self.field.rel_tol * np.minimum(size, 1e308)))

    def sides(self, distance: Floats) -> Range:
        return self.rounding.span(self.rounded.steps, self.rounded.offset, distance + self.tolerance())


@dataclass
class Allowance:
    advisory: str | None  # why the case cannot fail a solution
    sides: list[Range] = field(
        default_factory=list
    )  # for each column and cell, in steps; infinite if excused
    excuse: str | None = None  # why some cells are
    paths: list[Turned] = field(default_factory=list)  # one for each way in which the close choices can go
    is_blunt: bool = False  # some range rivals its value
    is_layout_open: bool = False  # it is in doubt which cells are printed

    @property
    def reaches(self) -> list[Floats]:
        return [np.maximum(*each) for each in self.sides]

    @property
    def excused(self) -> int:
        return sum(int(np.isinf(each.above).sum()) for each in self.sides)

    @property
    def is_sharp(self) -> bool:
        """Whether every cell has one narrow range, so that the input is a good test."""
        return not (self.advisory or self.paths or self.is_blunt or self.excuse)


def exact_allowance(columns: Sequence[Column], advisory: str | None) -> Allowance:
    return Allowance(advisory, [each.sides(np.zeros(each.shown.size)) for each in columns])


def outcomes_for(
    columns: Sequence[Column], forms: Sequence[list[Node]], float_type: FloatType
) -> list[Outcomes]:
    targets = [Target(each.node, each.rounding) for each in columns]
    shown = [each.shown for each in columns]
    return outcomes_of(forms, shown, float_type, lambda bounds: any(map(is_wide, bounds, targets)))


def float_allowance(
    columns: Sequence[Column], outcomes: list[Outcomes], float_type: FloatType, advisory: str | None
) -> Allowance:
    def cannot_bound(column: Column, cause: str = "") -> str:
        grew_at = next((each.grew_at for each in outcomes if each.grew_at), None)
        cause = f": rounding errors grow at {place_of(grew_at)}" if grew_at else cause
        return f"{float_type.name} cannot bound {column.field.name} on this input{cause}"

    found = Allowance(advisory)
    for root, node in (each.fault for each in outcomes if each.fault):
        cause = f": a sound program may crash or overflow at {place_of(node)}"
        found.advisory = found.advisory or cannot_bound(columns[root], cause)
    forked = [path for each in outcomes if len(each.paths) > 1 for path in each.paths]
    found.paths = [{} for _ in forked]
    for at, column in enumerate(columns):
        mid = outcomes[0].paths[0][at].mid.ravel()
        distance = _distance(column, at, outcomes, float_type)
        if column.mask is not None and _is_in_doubt(column.mask, float_type):
            found.excuse = cannot_bound(column, ": it is in doubt which cells are printed")
            found.is_layout_open, distance = True, np.where(column.shown, np.inf, 0)
        found.sides.append(column.sides(distance))
        found.is_blunt |= bool(is_blunt(np.abs(mid), distance, 10.0**-column.field.decimals).any())
        if np.isinf(distance).any():
            found.excuse = found.excuse or cannot_bound(column)
        _add_turned(found.paths, at, column, [path[at] for path in forked], distance)
    found.paths = [path for at, path in enumerate(found.paths) if path and path not in found.paths[:at]]
    return found


def place_of(node: Node) -> str:
    return f"{Path(node.source[0]).name}, line {node.source[1]}" if node.source else "reading a number"


def _distance(column: Column, at: int, outcomes: list[Outcomes], float_type: FloatType) -> Floats:
    bounds = [path[at] for each in outcomes for path in each.paths]
    if column.node.kind == "real" or column.field.decimals or isinstance(column.field, Float):
        distance = allowance(bounds, column.rounding, float_type)
    else:
        # An integer is printed as it is. If programs compute it exactly too, only our own floats erred.
        distance = SAFETY * np.maximum.reduce([each.radius for each in bounds]).ravel()
        if column.node.is_integer and not any(each.covers_choices for each in outcomes):
            distance = np.where(np.isinf(distance), np.inf, 0)
    if any(each.grew_at for each in outcomes):
        distance = np.where(distance > _LOST * np.maximum(np.abs(bounds[0].mid.ravel()), 1), np.inf, distance)
    return np.where(column.shown, distance, 0)


def _is_in_doubt(mask: Node, float_type: FloatType) -> bool:
    (found,) = outcomes_of([[mask]], [np.ones(mask.shape, bool).ravel()], float_type, lambda _: False)
    (first,), *_ = found.paths
    return any(bound.radius.any() or (bound.mid != first.mid).any() for (bound,) in found.paths)


def _add_turned(paths: list[Turned], at: int, column: Column, bounds: list[Bound], distance: Floats) -> None:
    """Add the cells of this column that differ from one path to another."""
    varies = np.any([each.mid != bounds[0].mid for each in bounds], axis=0).ravel() if bounds else False
    cells = np.flatnonzero(varies & column.shown & np.isfinite(distance))
    for path, bound in zip(paths, bounds, strict=True):
        # The true value on a turned path is only known from `mid`, which is a radius off itself.
        reach = (distance + bound.radius.ravel() + column.tolerance())[cells].tolist()
        for cell, mid, each in zip(cells.tolist(), bound.mid.ravel()[cells].tolist(), reach, strict=True):
            low, high = steps_between(mid, each, column.rounding)
            answer = int(column.rounded.steps[cell])
            path[at, cell] = answer - low, high - answer
