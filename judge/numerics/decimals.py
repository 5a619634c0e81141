"""Arrays of exact decimal numbers, kept as the text that spells them."""

from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property

import numpy as np

from judge.numerics.floats import FLOAT64, Bools, Floats, Objects, quantum


class Decimals:
    """Plain decimal tokens (no exponent), with the views of them that each evaluator needs."""

    def __init__(self, tokens: Sequence[str] | Objects, shape: tuple[int, ...]) -> None:
        self.tokens: Objects = np.asarray(tokens, dtype=object).reshape(shape)
        self.shape = shape

    @cached_property
    def nearest(self) -> Floats:
        return self.tokens.astype(np.float64)

    @cached_property
    def _lengths(self) -> Floats:
        return np.fromiter(map(len, self.tokens.ravel().tolist()), np.float64).reshape(self.shape)

    @cached_property
    def short(self) -> bool:
        """Whether distinct values here are sure to be distinct in float64."""
        return bool((self._lengths <= FLOAT64.digits).all())

    @cached_property
    def held_exactly(self) -> Bools:
        """Where float64 holds the value without error."""
        # A float whose lowest bit is 2^-k has exactly k decimals.
        places = np.maximum(-np.log2(quantum(self.nearest)), 0)
        possible = places < self._lengths
        short = self._lengths <= FLOAT64.digits
        digits = np.abs(self.nearest) * 10.0 ** np.minimum(places, FLOAT64.digits)
        exact = np.array(possible & short & (digits < 10.0**FLOAT64.digits))
        long = np.asarray(possible & ~short)
        pairs = zip(self.tokens[long].tolist(), self.nearest[long].tolist(), strict=True)
        exact[long] = [Decimal(token) == Decimal(value) for token, value in pairs]
        return exact

    def scaled(self, wanted: Bools) -> tuple[list[int], int]:
        """Return the wanted values times 10^places, and the least `places` that makes them whole."""
        tokens = self.tokens[wanted].tolist()
        counts = [len(token.partition(".")[2]) for token in tokens]
        places = max(counts, default=0)
        powers = [10 ** (places - count) for count in range(places + 1)]
        digits = map(int, " ".join(tokens).replace(".", "").split())
        return [value * powers[count] for value, count in zip(digits, counts, strict=True)], places


def plain(value: Decimal) -> str:
    """Spell a finite decimal without exponent, trailing zeros or a negative zero."""
    text = format(value, "f")
    if "." in text:
        text = text.rstrip("0").rstrip(".")
    return "0" if text == "-0" else text
