"""Reading many short decimals at once, several times faster than float() on each."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from judge.numerics.floats import Bools

Integers = NDArray[np.int64]

# Any number of this many digits fits int64.
MAX_DIGITS = 18


class Scan(NamedTuple):
    """Each token is +-digits / 10^places."""

    negative: Bools
    digits: Integers
    places: Integers
    lengths: Integers


def scan(tokens: list[str]) -> Scan | None:
    """Return None unless every token is a plain decimal of at most MAX_DIGITS digits."""
    text = (" ".join(tokens) + " ").encode(errors="replace")
    unsigned = text.translate(None, b"-.")
    characters = np.frombuffer(text, np.uint8)
    ends, points = np.flatnonzero(characters == ord(" ")), np.flatnonzero(characters == ord("."))
    if len(ends) != len(tokens) or unsigned.translate(None, b"0123456789 "):
        return None
    lengths = np.diff(ends, prepend=-1) - 1
    negative = characters[ends - lengths] == ord("-")
    owners = _owners(ends, points)
    places, counts = np.zeros_like(ends), lengths - negative
    places[owners] = ends[owners] - points - 1
    counts[owners] -= 1
    # A second point or an inner minus sign would have been counted as a digit.
    if counts.sum() != len(unsigned) - len(tokens) or counts.min() < 1 or counts.max() > MAX_DIGITS:
        return None
    return Scan(negative, np.fromstring(unsigned, np.int64, sep=" "), places, lengths)


def _owners(ends: Integers, points: Integers) -> Integers | slice:
    """Return the token that each point lies in."""
    one_each = len(points) == len(ends) and (points < ends).all() and (points[1:] > ends[:-1]).all()
    return slice(None) if one_each else np.searchsorted(ends, points)
