"""Real numbers known to a chosen precision: (mid +- radius) * 2^exponent, in Python integers.

mpmath only evaluates functions at points, with guard bits. Its interval type is not used, since its exp
and log can exclude the true value.
"""

import threading
from fractions import Fraction
from math import isqrt
from typing import Any, NamedTuple

# mpmath is good to about an ulp; this leaves it four billion.
_GUARD_BITS = 32
_contexts = threading.local()


class Ball(NamedTuple):
    mid: int
    radius: int
    exponent: int

    @property
    def magnitude(self) -> int:
        """Every value in the ball is below 2^magnitude in size."""
        return (abs(self.mid) + self.radius).bit_length() + self.exponent

    @property
    def sign(self) -> int | None:
        """1 or -1, or None if the ball holds zero."""
        return None if abs(self.mid) <= self.radius else 1 if self.mid > 0 else -1

    def at(self, exponent: int) -> tuple[int, int]:
        """Return mid and radius in units of 2^exponent."""
        shift = self.exponent - exponent
        if shift >= 0:
            return self.mid << shift, self.radius << shift
        return self.mid >> -shift, (self.radius >> -shift) + 2


def from_rational(value: int | Fraction, bits: int) -> Ball:
    top, bottom = value.numerator, value.denominator
    shift = bits - top.bit_length() + bottom.bit_length()
    mid, rest = divmod(top << shift, bottom) if shift >= 0 else divmod(top, bottom << -shift)
    return Ball(mid, int(rest != 0), -shift)


def add(a: Ball, b: Ball, bits: int) -> Ball:
    exponent = max(a.magnitude, b.magnitude) - bits
    (a_mid, a_radius), (b_mid, b_radius) = a.at(exponent), b.at(exponent)
    return Ball(a_mid + b_mid, a_radius + b_radius, exponent)


def multiply(a: Ball, b: Ball, bits: int) -> Ball:
    mid = a.mid * b.mid
    radius = abs(a.mid) * b.radius + abs(b.mid) * a.radius + a.radius * b.radius
    excess = max(mid.bit_length(), radius.bit_length()) - bits
    if excess <= 0:
        return Ball(mid, radius, a.exponent + b.exponent)
    return Ball(mid >> excess, (radius >> excess) + 2, a.exponent + b.exponent + excess)


def reciprocal(a: Ball, bits: int) -> Ball:
    """The ball must not hold zero."""
    size = abs(a.mid)
    shift = bits + size.bit_length()
    radius = (a.radius << shift) // (size * (size - a.radius)) + 2
    return Ball((1 << shift) // a.mid, radius, -shift - a.exponent)


def square_root(a: Ball, bits: int) -> Ball:
    """The ball must be positive."""
    half = a.magnitude // 2 - bits
    mid, radius = a.at(2 * half)
    low, high = isqrt(max(mid - radius, 0)), isqrt(mid + radius) + 1
    return Ball(low + high, high - low, half - 1)


def at_midpoint(name: str, a: Ball | None, bits: int) -> Ball:
    """Evaluate one of mpmath's functions at the middle of a ball, or one of its constants."""
    context = _context()
    # The argument must fit the working precision, or mpmath's log can be far off.
    precision = max(bits + 1, a.mid.bit_length() if a else 0) + _GUARD_BITS
    if context.prec != precision:
        context.prec = precision
    function = getattr(context, name)
    negative, mantissa, exponent, length = (
        function(context.mpf((a.mid, a.exponent))) if a else +function
    )._mpf_
    if not mantissa:
        return Ball(0, 1, -2 * bits)
    # Cutting to `bits` loses under one unit, and mpmath's own error is far below another.
    mid = (int(mantissa) << bits) >> int(length)
    return Ball(-mid if negative else mid, 2, int(exponent) + int(length) - bits)


def _context() -> Any:
    # mpmath's global context is shared between threads.
    if not hasattr(_contexts, "own"):
        import mpmath

        _contexts.own = mpmath.MPContext()
    return _contexts.own
