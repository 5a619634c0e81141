"""The accepted range: every rounded value that a sound program could print. See docs/verdicts.md."""

from collections.abc import Sequence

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
        widest = Bound(forms[0].mid, np.asarray(np.maximum.reduce([each.radius for each in forms])))
        return np.ravel(SAFETY * widest.radius + rounding.error(widest, float_type))


def is_blunt(size: Floats, reach: Floats) -> Bools:
    """Where a reach, in steps as the size is, is infinite or so wide that it would pass nearly anything."""
    return ~(reach <= np.maximum(_BLUNT_STEPS, _BLUNT_SHARE * size))


def accepted_range(rounded: Rounded, reach: Range, *, ties_have_a_rule: bool) -> Range:
    """`reach` is the allowance in steps. Where it is infinite, the range is the answer alone."""

    def side(reach: Floats, offset: Floats) -> Floats:
        # The offset is a float, so "a hair below a half" may have been rounded to either side of it.
        steps = np.floor(reach + rounded.slack + FLOAT64.unit + offset + 0.5)
        free = rounded.undecided if ties_have_a_rule else rounded.tie
        return np.asarray(np.maximum(np.where((reach > 0) & (reach < np.inf), steps, 0), free & (offset > 0)))

    return Range(side(reach.below, -rounded.offset), side(reach.above, rounded.offset))
