"""The types of numpy's arrays, and the bits of a float."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]
Objects = NDArray[Any]
Shape = tuple[int, ...]

_FRACTION_BITS = (1 << 52) - 1
_EXPONENT_BITS = 0x7FF << 52


def quantum(values: Floats) -> Floats:
    """Return the value of each finite number's lowest set bit; infinity for zero."""
    size = np.abs(values)
    pattern = size.view(np.int64)
    without_lowest = (pattern & (pattern - 1)).view(np.float64)
    # In a power of two, the lowest set bit is the implicit one.
    lowest = np.asarray(size - without_lowest * (pattern & _FRACTION_BITS != 0))
    lowest[size == 0] = np.inf
    return lowest


def binade(values: Floats, tiny: float, largest: float) -> Floats:
    """Return the power of two at or below each size, kept within the given limits."""
    powers = np.asarray(np.asarray(values).view(np.int64) & _EXPONENT_BITS).view(np.float64)
    return powers.clip(tiny, largest, out=powers)


def shortened(values: Floats, bits: int, tiny: float, largest: float) -> Floats:
    """Round to a float type of so many bits, with its subnormal numbers and its overflow."""
    # Beside a number this large, float64 itself drops the surplus bits.
    shift = binade(values, tiny, largest)
    shift *= 1.5 * 2.0 ** (53 - bits)
    rounded = np.asarray(values + shift)
    rounded -= shift
    if not -largest <= rounded.min(initial=0) <= rounded.max(initial=0) <= largest:
        return np.where(np.abs(rounded) > largest, np.copysign(np.inf, rounded), rounded)
    return rounded
