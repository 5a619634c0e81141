"""The answer: each cell's true value, correctly rounded.

The fast pass settles a cell when its whole bound lies within one rounding step. The rest go to the precise
pass, at rising precision.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from judge.numerics.ball import Ball
from judge.numerics.bound import Bound
from judge.numerics.bound_pass import propagate
from judge.numerics.exact_pass import compute
from judge.numerics.floats import FLOAT64, Bools, Floats, Objects
from judge.numerics.graph import Node
from judge.numerics.reals import MAX_MAGNITUDE, UNDEFINED, NoValue, Real, Reals, round_rational

# The last is the cap. It tells a tie from a miss by 1e-2400, such as the cube of the smallest legal input.
PRECISIONS = (128, 512, 2048, 8192)
_OFFSET_BITS = 64
# One slack clear of a tie would settle the answer. Nearer than this, it would widen the accepted range.
_CLEARANCE = 4


class Target(NamedTuple):
    node: Node
    decimals: int
    ties: str = "away"


@dataclass
class Rounded:
    """Flat arrays, in steps of the last decimal. The true value is within `slack` of steps + offset."""

    steps: Objects
    offset: Floats
    slack: Floats
    tie: Bools  # exactly halfway, or undecided
    undecided: Bools  # not told from a tie at the last precision
    undefined: Bools
    assumed: bool = False  # a choice on the way was taken as a tie, unproved


def round_cells(targets: Sequence[Target], *, shortcut: bool = True) -> list[Rounded]:
    """Round every cell of each target. Without the shortcut, high precision does all of them."""
    nodes = [target.node for target in targets]
    bounds = propagate(nodes, FLOAT64) if shortcut else [_unbounded(node) for node in nodes]
    settled = [_settle(bound, target.decimals) for bound, target in zip(bounds, targets, strict=True)]
    results = [rounded for rounded, _ in settled]
    for bits in PRECISIONS:
        wanted: dict[Node, Bools] = {}
        for node, (_, doubtful) in zip(nodes, settled, strict=True):
            if doubtful.any():
                wanted[node] = np.asarray(doubtful.reshape(node.shape) | wanted.get(node, False))
        if not wanted:
            break
        reals = Reals(bits, last=bits == PRECISIONS[-1])
        values = compute(wanted, reals)
        for target, (rounded, doubtful) in zip(targets, settled, strict=True):
            if doubtful.any():
                rounded.assumed = reals.assumed
                indices = np.flatnonzero(wanted[target.node]).tolist()
                for index, value in zip(indices, values[target.node], strict=True):
                    if doubtful[index]:
                        doubtful[index] = not _place(rounded, index, value, target, reals.last)
    return results


def _unbounded(node: Node) -> Bound:
    return Bound(np.zeros(node.shape), np.full(node.shape, np.inf))


def _settle(bound: Bound, decimals: int) -> tuple[Rounded, Bools]:
    with np.errstate(all="ignore"):
        scaled = bound.mid.ravel() * 10.0**decimals
        slack = bound.radius.ravel() * 10.0**decimals + 4 * FLOAT64.unit * (np.abs(scaled) + 1)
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


def _place(rounded: Rounded, index: int, value: Real, target: Target, last: bool) -> bool:
    """Record one precise value, unless more precision is needed."""
    if not value:
        return True  # a doubtful cell holds zeros already
    scale = 10**target.decimals
    if _is_too_long_to_print(value):
        value = NoValue.UNKNOWN
    if isinstance(value, NoValue):
        rounded.undefined[index] = value is UNDEFINED or last
        return value is UNDEFINED or last
    if isinstance(value, Ball):
        # Tiny values are cut off here, so that exp(-2e8) never becomes a long integer.
        bits = max(min(-value.exponent, 2 * PRECISIONS[-1]), _OFFSET_BITS)
        mid, radius = (part * scale for part in value.at(-bits))
        half = 1 << (bits - 1)
        steps = (mid + half) >> bits
        rest = mid - (steps << bits)
        # The accepted range wants the offset too, so it must be sharp.
        sharp = radius < half >> _OFFSET_BITS // 2
        if not sharp or abs(rest) + radius >= half:
            if not last:
                return False
            if not sharp:
                return _place(rounded, index, NoValue.UNKNOWN, target, last)
            rounded.undecided[index] = True
            return _place(
                rounded, index, Fraction(2 * steps + (1 if rest > 0 else -1), 2 * scale), target, last
            )
        offset, rounded.slack[index] = rest / (2 * half), radius / (2 * half)
    else:
        steps = round_rational(value * scale, target.ties)
        rest = value.numerator * scale - steps * value.denominator
        offset, rounded.tie[index] = rest / value.denominator, 2 * abs(rest) == value.denominator
    if abs(steps) >= 1 << 62 and rounded.steps.dtype != object:
        rounded.steps = rounded.steps.astype(object)
    rounded.steps[index], rounded.offset[index] = steps, offset
    return True
