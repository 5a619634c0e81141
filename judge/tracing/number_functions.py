"""Powers, library functions, maxima and constants, for single traced numbers."""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from judge.numerics.choice_bounds import MARGIN
from judge.numerics.smooth_bounds import LIBRARY_UNITS
from judge.tracing import choices
from judge.tracing.number import ONE, Number, by_the_table, exact, is_exact_product, made, operand, with_noise
from judge.tracing.state import run
from judge.tracing.tape import READ

# Within this share of its argument, a function's slope is that in the middle, to a thousandth.
_STRAIGHT = 1e-5


def _raised(base: Number, other: Any) -> Any:
    if type(other) is int and other == 2:
        return base * base
    return NotImplemented if (exponent := operand(other)) is None else power(base, exponent)


Number.__pow__ = _raised  # type: ignore[assignment]


def power(base: Number, exponent: Number) -> Number:
    if exponent.radius or not (2 * exponent.mid).is_integer() or abs(exponent.mid) > 1 << 20:
        return by_the_table("pow", base, exponent)
    if exponent.mid < 0:
        return ONE / power(base, -exponent)  # type: ignore[no-any-return]
    if not exponent.mid.is_integer():
        return function("sqrt", base) if exponent.mid == 0.5 else by_the_table("pow", base, exponent)
    return whole_power(base, int(exponent.mid)) if exponent.mid else ONE


def whole_power(base: Any, exponent: int) -> Any:
    """By squaring, for an exponent from 1 on."""
    result = base
    for bit in f"{exponent:b}"[1:]:
        result = result * result * base if bit == "1" else result * result
    return result


# The value, and from the argument and the value: the slope, and the error in units of the value.
_QUICK: dict[str, tuple[Callable[[float], float], Callable[[float, float], tuple[float, float]]]] = {
    "sqrt": (math.sqrt, lambda x, y: (0.5 / y, LIBRARY_UNITS)),
    "exp": (math.exp, lambda x, y: (y, LIBRARY_UNITS + 2 * abs(x))),
    "log": (math.log, lambda x, y: (1 / x, LIBRARY_UNITS)),
    "tanh": (math.tanh, lambda x, y: (math.cosh(min(abs(x), 300)) ** -2, LIBRARY_UNITS)),
}


def function(name: str, x: Number) -> Number:
    """A library function. As in numpy, a value outside its domain gives nan."""
    size = abs(x.mid)
    is_inside = x.mid > 0 if name in ("sqrt", "log") else size < 80
    if name not in _QUICK or not is_inside or not x.radius < _STRAIGHT * min(size, 1) or size > 1e30:
        return by_the_table(name, x)
    value, traits = _QUICK[name]
    mid = value(x.mid)
    if not x.radius and (
        not mid or (name == "sqrt" and mid * mid == x.mid and is_exact_product(size, *[exact(mid)] * 2))
    ):
        return exact(mid)
    slope, units = traits(x.mid, mid)
    carried = 1.001 * slope * x.radius
    result = made(mid, carried + units * run.unit * (abs(mid) + 2.001 * carried) + run.tiny, (name, x.term))
    return with_noise(result, x, slope) if run.whole else result


def extreme(name: str, a: Number, b: Number) -> Number:
    """The "max" or the "min". It is no choice, since its value hardly depends on which of the two wins."""
    gap, doubt = (b.mid - a.mid) * (1 if name == "max" else -1), MARGIN * (a.radius + b.radius)
    winner = b if gap > 0 else a
    if not abs(gap) <= doubt or not doubt or math.isinf(gap) or choices.are_copies(a, b):
        return winner
    return made(winner.mid, max(a.radius, b.radius), (name, a.term, b.term))


def of_ratio(top: int, bottom: int) -> Number:
    """`/` on two integers. Programs may multiply by the reciprocal, which rounds twice."""
    mid = top / bottom
    numerator, denominator = mid.as_integer_ratio()
    if numerator * bottom == top * denominator and abs(numerator) < run.exact_below:
        return exact(mid)
    return made(mid, 2.001 * run.unit * abs(mid) + run.tiny, (READ, Fraction(top, bottom), 0))


CONSTANTS: dict[str, Callable[[], Number]] = {
    "pi": lambda: made(math.pi, math.pi * run.unit, ("pi",)),
    "tau": lambda: 2 * CONSTANTS["pi"](),
    "e": lambda: made(math.e, math.e * run.unit, ("exp", 1.0)),
}
