"""Random values, the same on every machine.

Only PCG64's raw integers are used, since numpy promises a stable stream for nothing else, and all
arithmetic on them is in integers and Decimals.
"""

import hashlib
from collections.abc import Callable, Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from math import prod
from typing import Any

import numpy as np

Shape = int | tuple[int, ...]


def as_decimal(value: Any) -> Decimal:
    return value if isinstance(value, Decimal) else Decimal(str(value))


class RandomValues:
    """With a shape, each method returns a numpy array of ints or Decimals."""

    def __init__(self, seed: str) -> None:
        self._bits = np.random.PCG64(int.from_bytes(hashlib.sha256(seed.encode()).digest()))

    def _each(self, shape: Shape, make: Callable[..., Any], *limits: Any) -> Any:
        sizes = shape if isinstance(shape, tuple) else (shape,)
        raw = self._bits.random_raw(2 * prod(sizes)).astype(object)
        wide = (raw[::2] << 64 | raw[1::2]).reshape(sizes)
        return np.frompyfunc(make, 1 + len(limits), 1)(wide, *limits)

    def integer(self, low: Any, high: Any, shape: Shape = ()) -> Any:
        """Uniform, with both ends included."""
        return self._each(shape, lambda raw, a, b: int(a) + raw % max(int(b) - int(a) + 1, 1), low, high)

    def real(self, low: Any, high: Any, shape: Shape = (), *, decimals: int = 3) -> Any:
        """Uniform among the numbers with so many decimals."""

        def make(raw: int, a: Any, b: Any) -> Decimal:
            first = int(as_decimal(a).scaleb(decimals).to_integral_value(ROUND_CEILING))
            last = int(as_decimal(b).scaleb(decimals).to_integral_value(ROUND_FLOOR))
            return (
                Decimal(first + raw % (last - first + 1)).scaleb(-decimals)
                if first <= last
                else as_decimal(a)
            )

        return self._each(shape, make, low, high)

    def magnitude(self, low: int, high: int, shape: Shape = ()) -> Any:
        """Four digits and either sign, with a size between 10^low and 10^high. Each decade is as likely."""

        def make(raw: int) -> Decimal:
            rest, digits = divmod(raw, 9000)
            rest, negative = divmod(rest, 2)
            return Decimal((1000 + digits) * (-1) ** negative).scaleb(low + rest % max(high - low, 1) - 3)

        return self._each(shape, make)

    def choice(self, options: Sequence[Any], shape: Shape = ()) -> Any:
        """A float among the options becomes the Decimal of its digits."""
        exact = [as_decimal(each) if isinstance(each, float) else each for each in options]
        return self._each(shape, lambda raw: exact[raw % len(exact)])
