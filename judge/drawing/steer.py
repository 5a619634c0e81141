"""Steering output cells onto rounding ties, or to a chosen distance from them.

Each chosen cell gets a knob: an input number that it depends on and that no other chosen cell does. One
secant search turns all the knobs at once. It runs in high precision, so every machine finds the same digits.
"""

from collections import Counter
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from math import ceil, floor, log10
from typing import NamedTuple

import numpy as np

from judge.drawing.random_values import RandomValues
from judge.errors import AuthorError
from judge.numerics.ball import Ball
from judge.numerics.decimals import Decimals, plain
from judge.numerics.floats import Floats
from judge.numerics.graph import demand
from judge.numerics.passes import compute
from judge.numerics.precisions import CLEARANCE
from judge.numerics.primitives import INPUT
from judge.numerics.reals import NoValue, Reals
from judge.problems.case import Case, bounds_of, is_valid
from judge.problems.problem import Problem
from judge.problems.trace import node_named, trace
from judge.problems.worked import Worked

# In steps. Two to a decade tell a double rounding (at 5e-k) from an added epsilon (at 1e-k).
DISTANCES = [Fraction(digit, 10**power) for power in range(1, 15) for digit in (7, 2)][1:]
# The largest allowance of a cell worth steering, in steps. float64 leaves enough sharp cells to be choosy.
_ROOM, _MOST_ROOM = {"float64": 1e-4}, 0.3 / CLEARANCE
_ON_A_TIE = Fraction(1, 10**18)
_GRID = 10**30
ROWS = 48  # about as many cells as are steered in one input
_ITERATIONS = 12

Knob = tuple[str, int]


class Aim(NamedTuple):
    sign: int
    distance: Fraction  # from the tie, in steps; negative is towards zero


@dataclass
class _Pull:
    aim: Aim
    cell: int
    knob: Knob
    tie: Fraction  # in steps, without the sign
    distance: Fraction

    @property
    def goal(self) -> Fraction:
        return self.aim.sign * (self.tie + self.distance)

    @property
    def tolerance(self) -> Fraction:
        return abs(self.distance) / 20 or _ON_A_TIE


def _plan(draw: RandomValues, base: Worked, index: int, aims: list[Aim]) -> list[_Pull]:
    """Pair aims with cells and knobs. The aims that are dealt with leave the list."""
    column, reach = base.columns[index], base.allowance().reaches[index]
    # A cell that sits on a round number is probably pinned there, as a lone softmax weight is.
    movable = column.shown & (np.abs(column.rounded.offset) > 1e-3)
    room = _ROOM.get(base.problem.precision, _MOST_ROOM)
    free = np.flatnonzero(movable & (reach < room)).tolist()
    cells = sorted(free, key=lambda _: draw.integer(0, 1 << 30))[: 2 * ROWS]
    inputs = {cell: _inputs_of(base, index, cell) for cell in cells}
    users = Counter(knob for knobs in inputs.values() for knob in knobs)
    pulls: list[_Pull] = []
    held: set[Knob] = set()
    for cell in cells:
        steps = int(column.rounded.steps[cell])
        knobs = sorted(inputs[cell] - held)
        aim = next((each for each in aims if each.sign * steps >= 0), None)
        if aim is None or not knobs or any(pull.knob in inputs[cell] for pull in pulls):
            continue
        aims.remove(aim)
        distance = _fair_distance(aim, reach[cell])
        if distance != aim.distance:
            aims[:] = [a for a in aims if a == aim or a.sign != aim.sign or not 0 < a.distance / distance < 1]
        fewest = min(users[knob] for knob in knobs)
        knobs = [each for each in knobs if users[each] == fewest]
        # An input in the cell's own place usually has the most say in it.
        own = [each for each in knobs if each[1] == cell and base.case[each[0]].shape == column.node.shape]
        knob = draw.choice(own or knobs)
        tie = max(abs(steps) - draw.integer(0, 1), 0) + Fraction(1, 2)
        pulls.append(_Pull(aim, cell, knob, tie, distance))
        held |= inputs[cell]
    return pulls


def _fair_distance(aim: Aim, reach: float) -> Fraction:
    least = _rounded_up(1.25 * CLEARANCE * reach)
    return aim.distance and max(abs(aim.distance), least) * (1 if aim.distance > 0 else -1)


def _rounded_up(value: float) -> Fraction:
    """One digit, so that the last bits of a radius, which vary by machine, change nothing."""
    unit = Fraction(10) ** floor(log10(max(value, 1e-15)))
    return ceil(Fraction(value) / unit) * unit


def _inputs_of(base: Worked, index: int, cell: int) -> set[Knob]:
    node = base.columns[index].node
    needs = demand({node: (np.arange(base.columns[index].shown.size) == cell).reshape(node.shape)})
    names = {id(cells): name for name, cells in base.case.items()}
    # Steering needs all the digits that it can get.
    coarse = {field.name for field in base.problem.fields if getattr(field, "decimals", None) is not None}
    return {
        (names[id(each.detail)], place)
        for each, mask in needs.items()
        if each.op is INPUT and names[id(each.detail)] not in coarse
        for place in np.flatnonzero(mask).tolist()
    }


def _turned(case: Case, settings: dict[Knob, Fraction]) -> Case:
    tokens = {name: case[name].tokens.copy() for name in {name for name, _ in settings}}
    for (name, place), value in settings.items():
        tokens[name].flat[place] = plain(Decimal(value.numerator) / value.denominator)
    return case | {name: Decimals(cells, cells.shape) for name, cells in tokens.items()}


def _misses(problem: Problem, case: Case, index: int, pulls: list[_Pull]) -> dict[Knob, Fraction]:
    """How far each cell is from its goal, in steps. Cells without a value are left out."""
    field = problem.printed[index]
    node = node_named(problem, trace(problem, case), field.name)
    wanted = np.zeros(node.shape, bool)
    wanted.flat[[pull.cell for pull in pulls]] = True
    misses = {}
    values = compute({node: wanted}, Reals(160))[node]
    for pull, value in zip(sorted(pulls, key=lambda each: each.cell), values, strict=True):
        if isinstance(value, Ball):
            value = Fraction(value.at(-160)[0], 1 << 160) if value.magnitude < 200 else NoValue.UNKNOWN
        if not isinstance(value, NoValue):
            misses[pull.knob] = Fraction(round(value * 10**field.decimals * _GRID), _GRID) - pull.goal
    return misses


def _search(base: Worked, index: int, pulls: list[_Pull]) -> dict[Knob, Fraction]:
    """Return the settings of the knobs whose cells reached their goals."""
    problem, case = base.problem, base.case
    bounds = {f.name: bounds_of(problem, f, case, case[f.name].shape) for f in problem.fields}
    now = {pull.knob: Fraction(case[pull.knob[0]].tokens.flat[pull.knob[1]]) for pull in pulls}
    before: dict[Knob, tuple[Fraction, Fraction]] = {}
    found: dict[Knob, Fraction] = {}
    for _ in range(_ITERATIONS):
        misses = _misses(problem, _turned(case, now), index, pulls) if pulls else {}
        active, settings = [], {}
        for pull in (each for each in pulls if each.knob in misses):
            (name, place), at, miss = pull.knob, now[pull.knob], misses[pull.knob]
            low, high = (
                Fraction(np.broadcast_to(each, case[name].shape).flat[place]) for each in bounds[name]
            )
            if abs(miss) <= pull.tolerance:
                found[pull.knob] = at
                continue
            if pull.knob not in before:
                step = Fraction(10) ** floor(log10(min(float(high - low), 1) or 1) - 3.5)
                to = at + step if at + step <= high else at - step
            elif miss != before[pull.knob][1] and at != before[pull.knob][0]:
                slope = (miss - before[pull.knob][1]) / (at - before[pull.knob][0])
                to = round(at - miss / slope, len(str(ceil(abs(slope) / pull.tolerance))))
            else:
                continue
            if low <= to <= high:
                before[pull.knob], settings[pull.knob] = (at, miss), to
                active.append(pull)
        pulls, now = active, settings
    return found


def steer(draw: RandomValues, base: Worked, index: int, aims: list[Aim]) -> Case | None:
    """Steer cells of one output field. The aims that are met leave the list; None if there are none."""
    pulls = _plan(draw, base, index, aims)
    found, reach = _attempt(base, index, pulls)
    # Turning a knob changes the radius, so the distances are fitted to the new one.
    refitted = [replace(pull, distance=_fair_distance(pull.aim, reach[pull.cell])) for pull in pulls]
    if found and refitted != pulls:
        pulls = refitted
        found, reach = _attempt(base, index, pulls)
    for pull in pulls:
        if pull.distance and abs(pull.distance) - pull.tolerance < CLEARANCE * reach[pull.cell]:
            found.pop(pull.knob, None)
    aims += [pull.aim for pull in pulls if pull.knob not in found]
    return _turned(base.case, found) if found else None


def _attempt(base: Worked, index: int, pulls: list[_Pull]) -> tuple[dict[Knob, Fraction], Floats]:
    """Return the settings found, and the allowance at them. There are none if they spoil the input."""
    found = _search(base, index, pulls)
    case = _turned(base.case, found)
    if found and is_valid(base.problem, case):
        allowance = Worked(base.problem, case).allowance()
        if allowance.is_sharp:
            return found, allowance.reaches[index]
    return {}, base.allowance().reaches[index]


def sharpened(draw: RandomValues, problem: Problem, case: Case, field: str | None) -> Case:
    """Steer many cells of one field as near to ties as is fair."""
    base = Worked(problem, case)
    fitting = (at for at, each in enumerate(problem.printed) if each.decimals and field in (None, each.name))
    if (index := next(fitting, None)) is None:
        raise AuthorError(f"the output has no field {f'{field} ' if field else ''}with decimals")
    if not base.allowance().is_sharp:
        return case
    aims = [Aim(sign, side * DISTANCES[-1]) for _ in range(ROWS // 2) for sign in (1, -1) for side in (1, -1)]
    return steer(draw, base, index, aims) or case
