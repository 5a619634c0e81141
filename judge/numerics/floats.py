"""The types of numpy's arrays, and the bits of a float."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]
Objects = NDArray[Any]
Shape = tuple[int, ...]

_FRACTION_BITS = (1 << 52) - 1


def quantum(values: Floats) -> Floats:
    """Return the value of each finite number's lowest set bit; infinity for zero."""
    size = np.abs(values)
    pattern = size.view(np.int64)
    without_lowest = (pattern & (pattern - 1)).view(np.float64)
    # In a power of two, the lowest set bit is the implicit one.
    lowest = np.asarray(size - without_lowest * (pattern & _FRACTION_BITS != 0))
    lowest[size == 0] = np.inf
    return lowest
