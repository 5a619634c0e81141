"""Spelling precise values for people. `...` marks digits that were cut off."""

from decimal import MAX_EMAX, MIN_EMIN, ROUND_DOWN, Context, Decimal

from judge.numerics.ball import Ball
from judge.numerics.decimals import plain
from judge.numerics.reals import UNDEFINED, NoValue, Real

BITS = 512
# Fewer digits than BITS give, so that a ball which hugs a round number is spelled as that number.
_WORKING = Context(prec=140, Emin=MIN_EMIN, Emax=MAX_EMAX, traps=[])
_TRUSTED = Context(prec=100, Emin=MIN_EMIN, Emax=MAX_EMAX, traps=[])
_PLAIN_DECADES = range(-7, 30)
_MAX_EXPONENT = 10**15


def as_decimal(value: Real) -> Decimal | None:
    if isinstance(value, NoValue):
        return None
    if not isinstance(value, Ball):
        return _WORKING.divide(value.numerator, value.denominator)
    if value.sign is None or value.exponent < -_MAX_EXPONENT:
        return Decimal(0) if value.magnitude < 0 else None
    if value.exponent > _MAX_EXPONENT:
        return None
    return _TRUSTED.multiply(value.mid, _WORKING.power(2, value.exponent))


def spell_real(value: Real, digits: int = 10) -> str:
    """With so many significant digits, but never cut before the point."""
    number = as_decimal(value)
    if number is None:
        return "undefined" if value is UNDEFINED else "unknown"
    is_plain = not number or number.adjusted() in _PLAIN_DECADES
    digits = max(digits, number.adjusted() + 3) if is_plain else digits
    cut = Context(digits, ROUND_DOWN, MIN_EMIN, MAX_EMAX, traps=[]).plus(number)
    more = "..." if cut != number or isinstance(value, Ball) else ""
    if is_plain:
        return (format(cut, "f") if cut != number else plain(cut)) + more
    return format(cut.normalize(_WORKING), "e").replace("e", f"{more}e")


def nearest_tie(number: Decimal, decimals: int) -> tuple[Decimal, Decimal]:
    """Return the rounding tie nearest to a number, and the number's signed distance from it."""
    steps = number.scaleb(decimals, _WORKING).to_integral_value(ROUND_DOWN)
    tie = _WORKING.add(steps, Decimal("-0.5" if number < 0 else "0.5")).scaleb(-decimals, _WORKING)
    return tie, _WORKING.subtract(number, tie)
