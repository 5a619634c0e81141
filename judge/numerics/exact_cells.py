"""The arrays of the exact pass, and its shortcut.

Sums and products of decimals stay scaled integers, which numpy loops over without a Python call for each
cell. Everything else goes through `Reals`, one cell at a time.
"""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from judge.numerics.floats import Bools, Objects

# A longer product goes on as a fraction, which `Reals` keeps from growing without end.
MAX_BITS = 2048


class Cells(NamedTuple):
    """An object array that is valid where it is needed: integers over 10^places, or else `Real`s."""

    values: Objects
    places: int | None = None

    def reals(self) -> Objects:
        if not self.places:
            return self.values
        scale = 10**self.places
        fractions = (Fraction(value, scale) if value else 0 for value in self.values.ravel().tolist())
        return objects(fractions).reshape(self.values.shape)


def objects(values: Iterable[Any]) -> Objects:
    # np.array would unpack a Ball, which is a tuple.
    return np.fromiter(values, object)


def placed(cells: Cells, need: Bools) -> Cells:
    """Put the needed cells into an array of the whole shape."""
    values = np.zeros(need.shape, object)
    values[need] = cells.values
    return Cells(values, cells.places)


def aligned(*arrays: Cells) -> tuple[list[Objects], int | None]:
    """Return the values over one power of ten, and its places. If one array holds `Real`s, all will."""
    scales = [each.places for each in arrays if each.places is not None]
    if len(scales) < len(arrays):
        return [each.reals() for each in arrays], None
    places = max(scales)
    return [
        each.values if own == places else np.asarray(each.values * 10 ** (places - own), object)
        for each, own in zip(arrays, scales, strict=True)
    ], places


def add(a: Cells, b: Cells) -> Cells:
    (left, right), places = aligned(a, b)
    return Cells(left + right, places)


def multiply(a: Cells, b: Cells) -> Cells | None:
    # The factors passed this test themselves, so the work is bounded even if the product fails it.
    product, places = a.values * b.values, (a.places or 0) + (b.places or 0)
    longest = max(max(map(int.bit_length, product.tolist())), 4 * places)
    return Cells(product, places) if longest <= MAX_BITS else None


def where(condition: Cells, yes: Cells, no: Cells) -> Cells:
    branches, places = aligned(yes, no)
    return Cells(np.where(condition.values != 0, *branches), places)


def largest(rows: Cells, mask: Cells) -> Cells | None:
    allowed = mask.values.astype(bool)
    if not allowed.any(-1).all():
        return None
    return Cells(rows.values.max(-1, where=allowed, initial=rows.values.min()), rows.places)
