"""Library functions of single real numbers: exact where the value is rational, and balls otherwise."""

import math
from fractions import Fraction
from functools import partial

from judge.numerics import ball
from judge.numerics.ball import Ball
from judge.numerics.reals import MAX_MAGNITUDE, UNDEFINED, UNKNOWN, NoValue, Rational, Real, Reals, missing


def pi(reals: Reals) -> Real:
    return ball.at_midpoint("pi", None, reals.bits)


def _not_positive(reals: Reals, a: Real, at_zero: Real) -> Real:
    sign = reals.sign(a)
    return sign if isinstance(sign, NoValue) else UNDEFINED if sign else at_zero


def _widened(reals: Reals, a: Ball, radius: int, exponent: int) -> Ball:
    return ball.add(a, Ball(0, radius, exponent), reals.bits) if radius else a


def sqrt(reals: Reals, a: Real) -> Real:
    if isinstance(a, NoValue) or reals.sign(a) != 1:
        return _not_positive(reals, a, 0)
    root = None if isinstance(a, Ball) else _rational_root(a, 2)
    return root or ball.square_root(reals.enclose(a), reals.bits)


def hypot(reals: Reals, a: Real, b: Real) -> Real:
    return sqrt(reals, reals.add(reals.mul(a, a), reals.mul(b, b)))


def other_leg(reals: Reals, a: Real) -> Real:
    """sqrt(1 - a^2)"""
    return sqrt(reals, reals.add(1, reals.neg(reals.mul(a, a))))


def log(reals: Reals, a: Real) -> Real:
    if isinstance(a, NoValue) or reals.sign(a) != 1:
        return _not_positive(reals, a, UNDEFINED)
    if a == 1:
        return 0
    x = reals.enclose(a)
    spread = reals.enclose(Fraction(x.radius, x.mid - x.radius))
    return _widened(reals, ball.at_midpoint("ln", x, reals.bits), spread.mid + spread.radius, spread.exponent)


def log_to_base(base: int, reals: Reals, a: Real) -> Real:
    if isinstance(a, int | Fraction) and a > 0:
        whole = round(math.log(a.numerator, base) - math.log(a.denominator, base))
        if Fraction(base) ** whole == a:
            return whole
    return reals.div(log(reals, a), log(reals, base))


def exp(reals: Reals, a: Real) -> Real:
    if isinstance(a, NoValue) or not a:
        return a or 1
    x = reals.enclose(a)
    if x.sign == -1 and (-x.mid - x.radius).bit_length() + x.exponent > MAX_MAGNITUDE:
        return Ball(0, 1, -(1 << MAX_MAGNITUDE))
    if x.magnitude > MAX_MAGNITUDE + 2 or (x.radius and x.radius.bit_length() + x.exponent > 0):
        return UNKNOWN
    # |e^d - 1| <= 2 |d| for |d| <= 1.
    mid, radius, exponent = ball.at_midpoint("exp", x, reals.bits)
    spread = ((mid + radius) * 2 * x.radius >> -x.exponent) + 1 if x.radius else 0
    return Ball(mid, radius + spread, exponent)


def _gentle(name: str, at_zero: int, reals: Reals, a: Real) -> Real:
    """One of mpmath's functions whose slope is below 2."""
    if isinstance(a, NoValue) or not a:
        return a or at_zero
    x = reals.enclose(a)
    if x.magnitude > MAX_MAGNITUDE:
        return UNKNOWN
    return _widened(reals, ball.at_midpoint(name, x, reals.bits), 2 * x.radius, x.exponent)


sin, cos, arctan = partial(_gentle, "sin", 0), partial(_gentle, "cos", 1), partial(_gentle, "atan", 0)
tanh, erf = partial(_gentle, "tanh", 0), partial(_gentle, "erf", 0)
erfc = partial(_gentle, "erfc", 1)


def arctan2(reals: Reals, y: Real, x: Real) -> Real:
    if isinstance(y, NoValue) or isinstance(x, NoValue):
        return missing(y, x) or UNKNOWN
    # Divide by the larger, whose sign is the surer.
    if y and (not x or reals.enclose(y).magnitude > reals.enclose(x).magnitude):
        quarter_turn = reals.mul(reals.sign(y), reals.div(pi(reals), 2))
        return reals.add(quarter_turn, reals.neg(arctan(reals, reals.div(x, y))))
    angle = arctan(reals, reals.div(y, x)) if x else 0
    if reals.sign(x) != -1:
        return angle
    return reals.add(angle, reals.mul(reals.sign(y) or 1, pi(reals)))


def power(reals: Reals, a: Real, b: Real) -> Real:
    if isinstance(a, NoValue) or isinstance(b, NoValue):
        return missing(a, b) or UNKNOWN
    if not b:
        return 1
    if reals.sign(a) == 0:
        return 0 if reals.sign(b) == 1 else _not_positive(reals, b, 1)
    if not isinstance(b, Ball):
        whole = b.denominator == 1
        root = a if whole else None if isinstance(a, Ball) or a < 0 else _rational_root(a, b.denominator)
        if root is not None:
            result: Real = 1
            for bit in f"{abs(b.numerator):b}":
                result = reals.mul(reals.mul(result, result), root if bit == "1" else 1)
            return result if b > 0 else reals.div(1, result)
    return exp(reals, reals.mul(b, log(reals, a)))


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
