"""Arrays of exact decimal numbers, kept as the text that spells them."""

from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property

import numpy as np

from judge.numerics.digit_scan import MAX_DIGITS, Scan, scan
from judge.numerics.floats import Bools, Floats, Objects, quantum
from judge.numerics.precisions import FLOAT64

# Below this many tokens, float() on each is quicker than a scan.
_WORTH_SCANNING = 256
_POWERS_OF_TEN = np.array([float(10**count) for count in range(MAX_DIGITS + 1)])
_POWERS_OF_FIVE = np.array([5**count for count in range(MAX_DIGITS + 1)])


class Decimals:
    """Plain decimal tokens (no exponent), with the views of them that each pass needs."""

    def __init__(self, tokens: Sequence[str] | Objects, shape: tuple[int, ...]) -> None:
        self.tokens: Objects = np.asarray(tokens, dtype=object).reshape(shape)
        self.shape = shape

    @cached_property
    def _scan(self) -> Scan | None:
        return scan(self.tokens.ravel().tolist()) if self.tokens.size >= _WORTH_SCANNING else None

    @cached_property
    def nearest(self) -> Floats:
        """Raises ValueError, as float() does, if a token is no number."""
        if self._scan is None:
            return self.tokens.astype(np.float64)
        negative, digits, places, _ = self._scan
        # One division of two exact floats rounds correctly.
        values = digits / _POWERS_OF_TEN[places] * (1.0 - 2.0 * negative)
        long = digits > 2**FLOAT64.bits
        values[long] = self.tokens.ravel()[long].astype(np.float64)
        return values.reshape(self.shape)  # type: ignore[no-any-return]

    @cached_property
    def _longest(self) -> int:
        if self._scan is None:
            return max(map(len, self.tokens.ravel().tolist()), default=0)
        return int(self._scan.lengths.max())

    @property
    def short(self) -> bool:
        """Whether distinct values here are sure to be distinct in float64."""
        return self._longest <= FLOAT64.digits

    @cached_property
    def held_exactly(self) -> Bools:
        """Where float64 holds the value without error."""
        if self._scan is not None:
            # 10^places is 5^places times a power of two.
            dyadic, rest = np.divmod(self._scan.digits, _POWERS_OF_FIVE[self._scan.places])
            fits = dyadic.astype(np.float64).astype(np.int64) == dyadic
            return np.reshape((rest == 0) & fits, self.shape)
        # A float whose lowest bit is 2^-k has exactly k decimals, so most are ruled out at a glance.
        exact = np.asarray(quantum(self.nearest) >= 2.0**-self._longest)
        pairs = zip(self.tokens[exact].tolist(), self.nearest[exact].tolist(), strict=True)
        exact[exact.copy()] = [Decimal(token) == Decimal(value) for token, value in pairs]
        return exact

    def scaled(self, wanted: Bools) -> tuple[Objects, int]:
        """Return the wanted values times 10^places as Python integers, and `places`."""
        if self._scan is None:
            parts = [token.partition(".") for token in self.tokens[wanted].tolist()]
            digits = np.array([int(whole + fraction) for whole, _, fraction in parts], object)
            counts = np.array([len(fraction) for _, _, fraction in parts], np.int64)
        else:
            flat = wanted.ravel()
            digits = (self._scan.digits[flat] * (1 - 2 * self._scan.negative[flat])).astype(object)
            counts = self._scan.places[flat]
        places = int(counts.max(initial=0))
        fewer = counts < places
        digits[fewer] *= 10 ** (places - counts[fewer]).astype(object)
        return digits, places


def plain(value: Decimal) -> str:
    """Spell a finite decimal without exponent, trailing zeros or a negative zero."""
    text = format(value, "f")
    if "." in text:
        text = text.rstrip("0").rstrip(".")
    return "0" if text == "-0" else text
