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
_EXACT_LENGTH_FACTOR = 16
# Beyond 2^4096, reducing an argument or writing out an integer costs too much.
MAX_MAGNITUDE = 4096


def missing(*values: Real) -> NoValue | None:
    found = None
    for value in values:
        if value is UNDEFINED:
            return UNDEFINED
        if value is UNKNOWN:
            found = UNKNOWN
    return found


def half_away(value: Rational) -> int:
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
        self._divisor: Real = 1
        self._reciprocal: Real = 1

    def enclose(self, a: Rational | Ball) -> Ball:
        return a if isinstance(a, Ball) else ball.from_rational(a, self.bits)

    def _shortened(self, a: Rational) -> Real:
        length = max(a.numerator.bit_length(), a.denominator.bit_length())
        return self.enclose(a) if length > _EXACT_LENGTH_FACTOR * self.bits else a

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
        # A row usually shares its divisor.
        if b is not self._divisor:
            self._divisor, self._reciprocal = b, self.reciprocal(b)
        return self.mul(a, self._reciprocal)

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

    def to_integer(self, a: Real, rule: Callable[[Rational], int]) -> Real:
        if not isinstance(a, Ball):
            return a if isinstance(a, NoValue) else rule(a)
        if a.magnitude > MAX_MAGNITUDE:
            return UNKNOWN
        # Every rule is constant between multiples of a half, so a point on the right side of the nearest
        # one rounds as the true value does.
        sixteenths, radius = a.at(-4)
        boundary = Fraction((sixteenths + 4) >> 3, 2)
        below, above = (rule(boundary + Fraction(side, 4)) for side in (-1, 1))
        if radius > 3:
            return UNKNOWN
        side = 1 if below == above else self.compare(a, boundary)
        return side if isinstance(side, NoValue) else rule(boundary + Fraction(side, 4))

    def quotient(self, a: Real, b: Real) -> Real:
        return self.to_integer(self.div(a, b), math.floor)

    def total(self, values: Sequence[Real]) -> Real:
        return reduce(self.add, values) if values else 0

    def product(self, values: Sequence[Real]) -> Real:
        return reduce(self.mul, values) if values else 1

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
