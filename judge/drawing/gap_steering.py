"""Steering any choice or rounding of a reference to just beside where it turns, by Newton's method."""

from collections.abc import Sequence
from decimal import Decimal
from math import floor, log10
from typing import NamedTuple

import numpy as np

from judge.drawing.draw import Draw
from judge.drawing.editing import carried_out
from judge.drawing.strength import Candidate
from judge.mutants.runners import Job, Run
from judge.numerics.floats import Floats
from judge.numerics.precisions import CLEARANCE, FLOAT64, FLOAT_TYPES
from judge.problems.case import Case
from judge.problems.problem import Problem

_KNOBS, _ITERATIONS = 14, 7
# The share of a knob's size by which it is nudged for a slope, and the most by which it is turned at once.
_NUDGE, _LARGEST_TURN = Decimal("1e-6"), 0.5
# A slope below this share of a gap's scale is rounding noise.
_FLAT = 1e-8
# The radius of a value that has been through a few steps, in roundings of its size.
_USUAL_RADIUS = 30


class Goal(NamedTuple):
    place: str
    cell: int
    position: float
    tolerance: float
    scale: float


def usual_noise(problem: Problem) -> float:
    """A gap below this share of its scale is probably not clear of its tie."""
    return FLOAT_TYPES.get(problem.precision, FLOAT64).unit * _USUAL_RADIUS * CLEARANCE


def _misses(run: Run, goals: Sequence[Goal]) -> Floats:
    """In units of each gap's scale. nan where the run never got there."""

    def miss(goal: Goal) -> float:
        positions = run.gaps[goal.place].positions if goal.place in run.gaps else np.zeros(0)
        return (positions[goal.cell] - goal.position) / goal.scale if goal.cell < positions.size else np.nan

    return np.array(list(map(miss, goals)))


def _pivots(slopes: Floats, misses: Floats) -> tuple[list[int], list[int]]:
    """Goals that can be met together, and a knob for each: Gaussian elimination, in the goals' order."""
    table, rows, knobs = np.column_stack([np.nan_to_num(slopes), misses]), list[int](), list[int]()
    for row in range(len(table)):
        knob = int(np.abs(table[row, :-1]).round(12).argmax())
        slope = abs(table[row, knob])
        if slope > _FLAT and abs(table[row, -1]) < slope * (_LARGEST_TURN if rows else 4):
            table[row + 1 :] -= np.outer(table[row + 1 :, knob] / table[row, knob], table[row])
            rows.append(row)
            knobs.append(knob)
    return rows, knobs


def steered(draw: Draw, base: Candidate, goals: Sequence[Goal]) -> Case | None:
    """The input that came nearest to the goals. A number with few decimals may not get very near."""
    editable, runner = base.editable, base.runner
    free = [at for at, slot in enumerate(editable.slots) if slot.is_datum and editable.values[at]]
    steps = {}
    for at in sorted(free, key=lambda _: draw.integer(0, 1 << 30))[:_KNOBS]:
        slot, value = editable.slots[at], editable.values[at]
        least = Decimal(0) if slot.decimals is None else Decimal(1).scaleb(-slot.decimals)
        step = max(_NUDGE.scaleb(value.adjusted()), least)
        steps[at] = step if value + step <= slot.high else -step
    edits = [editable.edit({at: editable.values[at] + step}) for at, step in steps.items()]
    nudged = {
        at: (case, float(steps[at] / abs(editable.values[at])))
        for at, case in zip(steps, carried_out(runner.problem, edits if goals else []), strict=False)
        if case
    }
    if not nudged:
        return None
    misses = _misses(base.run, goals)
    runs = runner.run([Job(case) for case, _ in nudged.values()])
    slopes = np.array(
        [(_misses(run, goals) - misses) / step for run, (_, step) in zip(runs, nudged.values(), strict=True)]
    ).T
    rows, columns = _pivots(slopes, misses)
    goals, knobs = [goals[row] for row in rows], [list(nudged)[column] for column in columns]
    slopes, misses = np.nan_to_num(slopes[np.ix_(rows, columns)]), misses[rows]
    tolerances = np.array([goal.tolerance / goal.scale for goal in goals])
    turns, best = np.zeros(len(knobs)), None
    for _ in range(_ITERATIONS if goals else 0):
        move = -np.linalg.lstsq(slopes, misses, rcond=None)[0]
        turns += move
        # No more digits than the goals need, so that the last bits of a machine's floats change nothing.
        needed = (tolerances[:, None] / np.maximum(np.abs(slopes), _FLAT)).min(axis=0) / (4 * len(knobs))
        wishes = {
            at: _turned(editable.values[at], turn, fine)
            for at, turn, fine in zip(knobs, turns, needed, strict=True)
        }
        if (case := editable.edited(wishes)) is None:
            break
        now = _misses(runner.run([Job(case)])[0], goals)
        if not np.isfinite(now).all() or (best and np.abs(now).max() >= np.abs(misses).max()):
            break
        # Broyden's update, for where the slopes change on the way.
        slopes, misses, best = slopes + np.outer(now, move) / (move @ move or 1), now, case
        if (np.abs(misses) <= tolerances).all():
            break
    return best


def _turned(value: Decimal, share: float, fineness: float) -> Decimal:
    step = Decimal(1).scaleb(value.adjusted() + min(max(floor(log10(fineness)), -16), -3))
    return ((value + abs(value) * Decimal(share)) / step).to_integral_value() * step
