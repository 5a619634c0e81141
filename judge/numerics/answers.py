"""The answer: each cell's true value, correctly rounded.

A cell is settled when its whole bound lies within one step. The rest go to the exact pass, with more bits
each time.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from judge.numerics.ball import Ball
from judge.numerics.bound import Bound
from judge.numerics.bound_pass import propagate
from judge.numerics.floats import Bools, Floats, Objects
from judge.numerics.graph import Node
from judge.numerics.passes import compute
from judge.numerics.precisions import FLOAT64
from judge.numerics.reals import MAX_MAGNITUDE, UNDEFINED, NoValue, Real, Reals
from judge.numerics.rounding import Rounding
from judge.numerics.whole_bound import is_worth_it

# The last is the cap. It tells a tie from a miss by 1e-2400, such as the cube of the smallest legal input.
_BITS = (128, 512, 2048, 8192)
# The accepted range wants the offset too, so it must be known to this share of a step.
_SHARP = 2.0**-32
# One slack clear of a tie would settle the answer. Nearer than this, it would widen the accepted range.
_CLEARANCE = 4
_NARROW = 1e-3  # steps


class Target(NamedTuple):
    node: Node
    rounding: Rounding


@dataclass
class Rounded:
    """Flat arrays, in steps. The true value's position is within `slack` of steps + offset."""

    steps: Objects
    offset: Floats
    slack: Floats
    tie: Bools  # exactly halfway, or undecided
    undecided: Bools  # not told from a tie with the most bits
    undefined: Bools
    assumed: bool = False  # a choice on the way was taken as a tie, unproved


def round_cells(targets: Sequence[Target], *, shortcut: bool = True) -> list[Rounded]:
    """Round every cell of each target. Without the shortcut, high precision does all of them."""
    nodes = [target.node for target in targets]
    bounds = propagate(nodes, FLOAT64) if shortcut else [_unbounded(node) for node in nodes]
    if shortcut and any(map(is_wide, bounds, targets)) and is_worth_it(nodes):
        bounds = propagate(nodes, FLOAT64, whole=True)
    settled = [_settle(bound, target.rounding) for bound, target in zip(bounds, targets, strict=True)]
    results = [rounded for rounded, _ in settled]
    for bits in _BITS:
        wanted: dict[Node, Bools] = {}
        for node, (_, doubtful) in zip(nodes, settled, strict=True):
            if doubtful.any():
                wanted[node] = np.asarray(doubtful.reshape(node.shape) | wanted.get(node, False))
        if not wanted:
            break
        reals = Reals(bits, last=bits == _BITS[-1])
        values = compute(wanted, reals)
        for target, (rounded, doubtful) in zip(targets, settled, strict=True):
            if doubtful.any():
                rounded.assumed = reals.assumed
                indices = np.flatnonzero(wanted[target.node]).tolist()
                for index, value in zip(indices, values[target.node], strict=True):
                    if doubtful[index]:
                        doubtful[index] = not _place(rounded, index, value, target.rounding, reals.last)
    return results


def is_wide(bound: Bound, target: Target) -> bool:
    """Whether a radius is so large that a tighter one would be worth its cost."""
    with np.errstate(all="ignore"):
        return not np.all(target.rounding.positions(bound)[1] <= _NARROW)


def _unbounded(node: Node) -> Bound:
    return Bound(np.zeros(node.shape), np.full(node.shape, np.inf))


def _settle(bound: Bound, rounding: Rounding) -> tuple[Rounded, Bools]:
    with np.errstate(all="ignore"):
        scaled, slack = map(np.ravel, rounding.positions(bound))
        slack = slack + 4 * FLOAT64.unit * (np.abs(scaled) + 1)
        nearest = np.rint(scaled)
        offset = scaled - nearest
        doubtful = ~(np.abs(offset) + _CLEARANCE * slack < 0.5)
    nearest[doubtful] = offset[doubtful] = slack[doubtful] = 0
    tie, undecided, undefined = np.zeros((3, doubtful.size), bool)
    return Rounded(nearest.astype(np.int64), offset, slack, tie, undecided, undefined), doubtful


def _is_too_long_to_print(value: Real) -> bool:
    if isinstance(value, Ball):
        return value.magnitude > MAX_MAGNITUDE
    return not isinstance(value, NoValue) and (
        value.numerator.bit_length() - value.denominator.bit_length() >= MAX_MAGNITUDE
    )


def _nearest(top: int, bottom: int) -> tuple[int, float]:
    """A ratio as a whole number and an offset of at most a half."""
    steps, rest = divmod(top, bottom)
    return (steps, rest / bottom) if 2 * rest < bottom else (steps + 1, (rest - bottom) / bottom)


def _place(rounded: Rounded, index: int, value: Real, rounding: Rounding, last: bool) -> bool:
    """Record one precise value, unless more bits are needed."""
    if not value:
        return True  # a doubtful cell holds zeros already
    if _is_too_long_to_print(value):
        value = NoValue.UNKNOWN
    if isinstance(value, NoValue):
        rounded.undefined[index] = value is UNDEFINED or last
        return value is UNDEFINED or last
    if isinstance(value, Ball):
        # Tiny values are cut off here, so that exp(-2e8) never becomes a long integer.
        bits = min(max(-value.exponent, 0) + 2, 2 * _BITS[-1])
        mid, radius = value.at(-bits)
        # One more, so that the true value is not on an end, which might be a tie.
        steps, low = _nearest(*rounding.position(mid - radius - 1, 1 << bits))
        upper, high = _nearest(*rounding.position(mid + radius + 1, 1 << bits))
        if upper > steps + 1 or upper - steps + high - low > _SHARP:
            return _place(rounded, index, NoValue.UNKNOWN, rounding, last)
        if upper == steps:
            _record(rounded, index, steps, (low + high) / 2)
            rounded.slack[index] = (high - low) / 2
            return True
        if not last:
            return False
        rounded.undecided[index] = True
        top, bottom = 2 * steps + 1, 2
    else:
        top, bottom = rounding.position(value.numerator, value.denominator)
    steps, offset = _nearest(top, bottom)
    if 2 * (top % bottom) == bottom:
        chosen = rounding.nearest(Fraction(top, bottom))
        steps, offset, rounded.tie[index] = chosen, offset + (steps - chosen), True
    _record(rounded, index, steps, offset)
    return True


def _record(rounded: Rounded, index: int, steps: int, offset: float) -> None:
    if abs(steps) >= 1 << 62 and rounded.steps.dtype != object:
        rounded.steps = rounded.steps.astype(object)
    rounded.steps[index], rounded.offset[index] = steps, offset
