"""Facts about binary floating-point formats."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]
Objects = NDArray[Any]


@dataclass(frozen=True)
class FloatType:
    name: str
    bits: int
    digits: int  # decimals of this length survive a round trip
    tiny: float  # the smallest normal number, so that flushing to zero is covered too
    largest: float

    @property
    def unit(self) -> float:
        """The largest relative error of one rounding."""
        return 2.0**-self.bits

    def store(self, values: Floats) -> Floats:
        return np.asarray(np.asarray(values, self.name), np.float64)

    def holds(self, size: Floats, step: Floats) -> Bools:
        """Whether every multiple of the power of two `step`, up to `size`, is a normal number or 0."""
        return (size < step * 2.0**self.bits) & (step >= self.tiny)


FLOAT64 = FloatType("float64", 53, 15, 2.0**-1022, float(np.finfo(np.float64).max))
FLOAT32 = FloatType("float32", 24, 6, 2.0**-126, float(np.finfo(np.float32).max))
_FRACTION_BITS = (1 << 52) - 1
FLOAT_TYPES = {each.name: each for each in (FLOAT64, FLOAT32)}


def quantum(values: Floats) -> Floats:
    """Return the value of each finite number's lowest set bit; infinity for zero."""
    size = np.abs(values)
    pattern = size.view(np.int64)
    without_lowest = (pattern & (pattern - 1)).view(np.float64)
    # In a power of two, the lowest set bit is the implicit one.
    lowest = np.asarray(size - without_lowest * (pattern & _FRACTION_BITS != 0))
    lowest[size == 0] = np.inf
    return lowest
