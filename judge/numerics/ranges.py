"""The accepted range: every rounded value that a sound program could print. See docs/verdicts.md."""

from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from math import ceil, floor

import numpy as np

from judge.numerics.answers import Rounded
from judge.numerics.bound import Bound
from judge.numerics.floats import Bools, Floats
from judge.numerics.precisions import FLOAT64, FloatType
from judge.numerics.rounding import Range, Rounding

# The one safety factor: room for a rounding or two that a program adds to the formula's own.
SAFETY = 2
# A range tests nothing once it reaches this many steps and this share of the value to either side.
_BLUNT_STEPS = 4
_BLUNT_SHARE = 0.5


def allowance(forms: Sequence[Bound], rounding: Rounding, float_type: FloatType) -> Floats:
    """Return how far from each true value a sound program may be when it rounds."""
    with np.errstate(all="ignore"):
        widest = Bound(forms[0].mid, np.asarray(reduce(np.maximum, [each.radius for each in forms])))
        return np.ravel(SAFETY * widest.radius + rounding.error(widest, float_type))


def is_blunt(size: Floats, distance: Floats, step: float = 1) -> Bools:
    """Where a distance is infinite, or so wide that it would pass nearly anything."""
    return ~(distance <= np.maximum(_BLUNT_STEPS * step, _BLUNT_SHARE * size))


def steps_between(value: float, distance: float, rounding: Rounding) -> tuple[int, int]:
    """The least and the greatest step that a number within this distance may round to."""
    ends = (Fraction(value) + side * Fraction(distance) for side in (-1, 1))
    low, high = (Fraction(*rounding.position(*each.as_integer_ratio())) for each in ends)
    return ceil(low - Fraction(1, 2)), floor(high + Fraction(1, 2))


def accepted_range(rounded: Rounded, reach: Range, *, ties_have_a_rule: bool) -> Range:
    """`reach` is the allowance in steps. Where it is infinite, the cell is left to the caller."""

    def side(reach: Floats, offset: Floats) -> Floats:
        # The offset is a float, so "a hair below a half" may have been rounded to either side of it.
        steps = np.floor(reach + rounded.slack + FLOAT64.unit + offset + 0.5)
        free = rounded.undecided if ties_have_a_rule else rounded.tie
        return np.asarray(np.maximum(np.where((reach > 0) & (reach < np.inf), steps, 0), free & (offset > 0)))

    return Range(side(reach.below, -rounded.offset), side(reach.above, rounded.offset))
