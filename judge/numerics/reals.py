"""Arithmetic on single real numbers: exact while they stay rational, and in balls otherwise."""

import enum
import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cmp_to_key, reduce

from judge.numerics import ball
from judge.numerics.ball import Ball


class NoValue(enum.Enum):
    UNKNOWN = "more precision may tell"
    UNDEFINED = "the mathematics gives none"


UNKNOWN, UNDEFINED = NoValue.UNKNOWN, NoValue.UNDEFINED
Rational = int | Fraction
Real = Rational | Ball | NoValue

# Fractions in a recurrence double in length at each step. Past this many times the precision they go on
# as balls.
EXACT_LENGTH_FACTOR = 16
# Beyond 2^4096, reducing an argument or writing out an integer costs too much.
MAX_MAGNITUDE = 4096
_AT_ZERO: dict[str, Rational] = {"exp": 1, "cos": 1, "sin": 0, "tanh": 0, "erf": 0}


def missing(*values: Real) -> NoValue | None:
    found = None
    for value in values:
        if value is UNDEFINED:
            return UNDEFINED
        if value is UNKNOWN:
            found = UNKNOWN
    return found


def round_rational(value: Rational, rule: str | None) -> int:
    """Round to an integer: down (None), "toward zero", or to the nearest with ties "even" or "away"."""
    if rule is None:
        return math.floor(value)
    if rule == "toward zero":
        return math.trunc(value)
    if rule == "even":
        return round(value)
    size = (2 * abs(value.numerator) + value.denominator) // (2 * value.denominator)
    return size if value >= 0 else -size


class Reals:
    """The operations at one precision.

    At the last precision, a number that cannot be told from zero is taken as zero, and `assumed` says so.
    """

    def __init__(self, bits: int, *, last: bool = False) -> None:
        self.bits = bits
        self.last = last
        self.assumed = False

    def enclose(self, a: Rational | Ball) -> Ball:
        return a if isinstance(a, Ball) else ball.from_rational(a, self.bits)

    def _shortened(self, a: Rational) -> Real:
        length = max(a.numerator.bit_length(), a.denominator.bit_length())
        return self.enclose(a) if length > EXACT_LENGTH_FACTOR * self.bits else a

    def sign(self, a: Real) -> int | NoValue:
        if isinstance(a, NoValue):
            return a
        if not isinstance(a, Ball):
            return (a.numerator > 0) - (a.numerator < 0)
        if a.sign is not None:
            return a.sign
        if self.last and a.magnitude < -self.bits // 4:
            self.assumed = True
            return 0
        return UNKNOWN

    def neg(self, a: Real) -> Real:
        if isinstance(a, NoValue):
            return a
        return Ball(-a.mid, a.radius, a.exponent) if isinstance(a, Ball) else -a

    def abs(self, a: Real) -> Real:
        if isinstance(a, NoValue):
            return a
        if isinstance(a, Ball):
            return Ball(abs(a.mid), a.radius, a.exponent)
        return -a if a < 0 else a

    def add(self, a: Real, b: Real) -> Real:
        if isinstance(a, NoValue) or isinstance(b, NoValue):
            return missing(a, b) or UNKNOWN
        if not isinstance(a, Ball) and not isinstance(b, Ball):
            return self._shortened(a + b)
        if not a or not b:
            return a or b
        return ball.add(self.enclose(a), self.enclose(b), self.bits)

    def mul(self, a: Real, b: Real) -> Real:
        if isinstance(a, NoValue) or isinstance(b, NoValue):
            return missing(a, b) or UNKNOWN
        if not isinstance(a, Ball) and not isinstance(b, Ball):
            return self._shortened(a * b)
        if not a or not b:
            return 0
        return ball.multiply(self.enclose(a), self.enclose(b), self.bits)

    def reciprocal(self, a: Real) -> Real:
        sign = self.sign(a)
        if isinstance(a, NoValue) or sign not in (1, -1):
            return sign or UNDEFINED
        return ball.reciprocal(a, self.bits) if isinstance(a, Ball) else Fraction(a.denominator, a.numerator)

    def div(self, a: Real, b: Real) -> Real:
        return self.mul(a, self.reciprocal(b))

    def _not_positive(self, a: Real, at_zero: Real) -> Real:
        sign = self.sign(a)
        return sign if isinstance(sign, NoValue) else UNDEFINED if sign else at_zero

    def sqrt(self, a: Real) -> Real:
        if isinstance(a, NoValue) or self.sign(a) != 1:
            return self._not_positive(a, 0)
        root = None if isinstance(a, Ball) else _rational_root(a, 2)
        return root or ball.square_root(self.enclose(a), self.bits)

    def log(self, a: Real) -> Real:
        if isinstance(a, NoValue) or self.sign(a) != 1:
            return self._not_positive(a, UNDEFINED)
        if a == 1:
            return 0
        x = self.enclose(a)
        spread = self.enclose(Fraction(x.radius, x.mid - x.radius))
        return self._widened(
            ball.at_midpoint("ln", x, self.bits), spread.mid + spread.radius, spread.exponent
        )

    def exp(self, a: Real) -> Real:
        if isinstance(a, NoValue) or not a:
            return a or 1
        x = self.enclose(a)
        if x.sign == -1 and (-x.mid - x.radius).bit_length() + x.exponent > MAX_MAGNITUDE:
            return Ball(0, 1, -(1 << MAX_MAGNITUDE))
        if x.magnitude > MAX_MAGNITUDE + 2 or (x.radius and x.radius.bit_length() + x.exponent > 0):
            return UNKNOWN
        # |e^d - 1| <= 2 |d| for |d| <= 1.
        mid, radius, exponent = ball.at_midpoint("exp", x, self.bits)
        spread = ((mid + radius) * 2 * x.radius >> -x.exponent) + 1 if x.radius else 0
        return Ball(mid, radius + spread, exponent)

    def gentle(self, name: str, a: Real) -> Real:
        """sin, cos, tanh or erf, whose slopes are all below 2."""
        if isinstance(a, NoValue) or not a:
            return a or _AT_ZERO[name]
        x = self.enclose(a)
        if x.magnitude > MAX_MAGNITUDE:
            return UNKNOWN
        return self._widened(ball.at_midpoint(name, x, self.bits), 2 * x.radius, x.exponent)

    def _widened(self, a: Ball, radius: int, exponent: int) -> Ball:
        return ball.add(a, Ball(0, radius, exponent), self.bits) if radius else a

    def sigmoid(self, a: Real) -> Real:
        return self.div(1, self.add(1, self.exp(self.neg(a))))

    def pi(self) -> Real:
        return ball.at_midpoint("pi", None, self.bits)

    def pow(self, a: Real, b: Real) -> Real:
        if isinstance(a, NoValue) or isinstance(b, NoValue):
            return missing(a, b) or UNKNOWN
        if not b:
            return 1
        if self.sign(a) == 0:
            return 0 if self.sign(b) == 1 else self._not_positive(b, 1)
        if not isinstance(b, Ball):
            whole = b.denominator == 1
            root = a if whole else None if isinstance(a, Ball) or a < 0 else _rational_root(a, b.denominator)
            if root is not None:
                result: Real = 1
                for bit in f"{abs(b.numerator):b}":
                    result = self.mul(self.mul(result, result), root if bit == "1" else 1)
                return result if b > 0 else self.div(1, result)
        return self.exp(self.mul(b, self.log(a)))

    def compare(self, a: Real, b: Real) -> int | NoValue:
        if isinstance(a, int | Fraction) and isinstance(b, int | Fraction):
            return (a > b) - (a < b)
        # Copies of one cell are equal, however little is known of it.
        return missing(a, b) or (0 if a is b else self.sign(self.add(a, self.neg(b))))

    def less(self, a: Real, b: Real) -> Real:
        order = self.compare(a, b)
        return order if isinstance(order, NoValue) else int(order < 0)

    def equal(self, a: Real, b: Real) -> Real:
        order = self.compare(a, b)
        return order if isinstance(order, NoValue) else int(order == 0)

    def where(self, condition: Real, yes: Real, no: Real) -> Real:
        return condition if isinstance(condition, NoValue) else yes if condition else no

    def to_integer(self, a: Real, rule: str | None) -> Real:
        if not isinstance(a, Ball):
            return a if isinstance(a, NoValue) else round_rational(a, rule)
        if a.magnitude > MAX_MAGNITUDE:
            return UNKNOWN
        # Every rule is constant between multiples of a half, so a point on the right side of the nearest
        # one rounds as the true value does.
        sixteenths, radius = a.at(-4)
        boundary = Fraction((sixteenths + 4) >> 3, 2)
        below, above = (round_rational(boundary + Fraction(side, 4), rule) for side in (-1, 1))
        if radius > 3:
            return UNKNOWN
        side = 1 if below == above else self.compare(a, boundary)
        return side if isinstance(side, NoValue) else round_rational(boundary + Fraction(side, 4), rule)

    def quotient(self, a: Real, b: Real) -> Real:
        return self.to_integer(self.div(a, b), None)

    def total(self, values: Sequence[Real]) -> Real:
        return reduce(self.add, values) if values else 0

    def larger(self, a: Real, b: Real) -> Real:
        if isinstance(a, NoValue) or isinstance(b, NoValue):
            return missing(a, b) or UNKNOWN
        if not isinstance(a, Ball) and not isinstance(b, Ball):
            return max(a, b)
        gap = self.add(a, self.neg(b))
        assert isinstance(gap, Ball)
        if a is b or gap.sign:
            return b if gap.sign == -1 else a
        return self.add(a, Ball(0, abs(gap.mid) + gap.radius, gap.exponent))

    def largest(self, values: Sequence[Real], mask: Sequence[Real]) -> Real:
        allowed = [value for value, flag in zip(values, mask, strict=True) if flag]
        return missing(*mask) or (reduce(self.larger, allowed) if allowed else UNDEFINED)

    def sort(self, values: Sequence[Real]) -> list[Real]:
        order = self.argsort(values)
        return [values[index] if isinstance(index, int) else index for index in order]

    def argsort(self, values: Sequence[Real]) -> list[Real]:
        doubts: list[Real] = []

        def ordering(first: int, second: int) -> int:
            order = self.compare(values[first], values[second])
            if isinstance(order, NoValue):
                doubts.append(order)
                return 0
            return order

        key: Callable[[int], object] = cmp_to_key(ordering)
        order: list[Real] = sorted(range(len(values)), key=key)  # type: ignore[arg-type]
        failure = missing(*values, *doubts)
        return [failure] * len(values) if failure else order

    def take(self, values: Sequence[Real], indices: Sequence[Real]) -> list[Real]:
        def pick(index: Real) -> Real:
            if isinstance(index, NoValue | Ball):
                return missing(index) or UNKNOWN
            return values[int(index)] if -len(values) <= index < len(values) else UNDEFINED

        return [pick(index) for index in indices]


def _rational_root(value: Rational, degree: int) -> Rational | None:
    """Return the root of a positive rational, if that is rational."""
    top, bottom = (_whole_root(part, degree) for part in (value.numerator, value.denominator))
    return Fraction(top, bottom) if top and bottom else None


def _whole_root(value: int, degree: int) -> int | None:
    if degree >= value.bit_length():
        return 1 if value == 1 else None
    if degree == 2:
        root = math.isqrt(value)
    else:
        root = 1 << -(-value.bit_length() // degree)
        while (better := ((degree - 1) * root + value // root ** (degree - 1)) // degree) < root:
            root = better
    return root if root**degree == value else None
