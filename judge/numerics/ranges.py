"""The accepted range: every rounded value that a sound program could print. See docs/verdicts.md."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from judge.numerics.answers import Rounded
from judge.numerics.bound import Bound
from judge.numerics.floats import FLOAT64, Bools, Floats, FloatType

# The one safety factor: room for a rounding or two that a program adds to the formula's own.
SAFETY = 2
# Printing may scale, add a half, scale back, and take the shortest digits: a rounding each.
_PRINT_ROUNDINGS = 4
# A range tests nothing once it reaches this many steps and this share of the value to either side.
_BLUNT_STEPS = 4
_BLUNT_SHARE = 0.5


class Range(NamedTuple):
    """Flat arrays: steps below and above the answer that pass."""

    below: Floats
    above: Floats


def allowance(forms: Sequence[Bound], decimals: int, float_type: FloatType) -> Floats:
    """Return how far from the true value a sound program may be when it rounds, in steps."""
    scale = 10.0**decimals
    with np.errstate(all="ignore"):
        radius = np.maximum.reduce([each.radius for each in forms])
        widest = Bound(forms[0].mid, np.asarray(radius))
        size = np.abs(widest.mid)
        # 10^d is 5^d times a power of two, so the product's lowest bit is the value's times 2^d.
        scales_exactly = float_type.holds(size * scale + 0.5, np.minimum(widest.step * 2.0**decimals, 0.5))
        places = np.maximum(-np.log2(widest.step), 0)
        prints_exactly = scales_exactly & (size * 10.0**places < 10.0**float_type.digits)
        printing = np.where(prints_exactly, 0, _PRINT_ROUNDINGS * float_type.unit * (widest.most * scale + 1))
        return np.ravel(SAFETY * radius * scale + printing)


def is_blunt(rounded: Rounded, reach: Floats) -> Bools:
    """Where the allowance is infinite, or so wide that it would pass nearly anything."""
    size = np.minimum(np.abs(rounded.steps), 10**300 if rounded.steps.dtype == object else 1 << 62)
    return ~(reach <= np.maximum(_BLUNT_STEPS, _BLUNT_SHARE * size.astype(np.float64)))


def accepted_range(rounded: Rounded, reach: Floats, *, ties_have_a_rule: bool) -> Range:
    """`reach` is the allowance, which must be finite."""
    # The offset is a float, so "a hair below a half" may have been rounded to either side of it.
    spread = np.where(reach > 0, reach + rounded.slack + FLOAT64.unit, 0)
    below, above = (
        np.where(spread > 0, np.floor(spread + side * rounded.offset + 0.5), 0) for side in (-1, 1)
    )
    free = rounded.undecided if ties_have_a_rule else rounded.tie
    return Range(
        np.maximum(below, free & (rounded.offset < 0)), np.maximum(above, free & (rounded.offset > 0))
    )
