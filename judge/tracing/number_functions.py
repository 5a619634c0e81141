"""Powers, library functions, maxima and constants, for single traced numbers."""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from judge.numerics.bound import REACH, TWO_ROUNDINGS
from judge.numerics.choice_bounds import MARGIN
from judge.numerics.primitives import TWO_CALLS
from judge.numerics.smooth_bounds import LIBRARY_UNITS
from judge.tracing import choices
from judge.tracing.number import ONE, Number, by_the_table, exact, is_exact_product, made, operand, with_noise
from judge.tracing.state import run
from judge.tracing.steps import Estimate
from judge.tracing.tape import READ

# Within this share of its argument, a function's slope is that in the middle, to a thousandth.
_STRAIGHT = 1e-5


def _raised(base: Number, other: Any) -> Any:
    if type(other) is int and other == 2:
        return base * base
    return NotImplemented if (exponent := operand(other)) is None else power(base, exponent)


Number.__pow__ = _raised


def power(base: Number, exponent: Number) -> Number:
    if not exponent.radius and (2 * exponent.mid).is_integer() and abs(exponent.mid) <= 1 << 20:
        if exponent.mid < 0:
            return ONE / power(base, -exponent)  # type: ignore[no-any-return]
        if exponent.mid.is_integer():
            return whole_power(base, int(exponent.mid)) if exponent.mid else ONE
        if exponent.mid == 0.5:
            return function("sqrt", base)
    if not is_straight("log", base):
        return by_the_table("pow", base, exponent)
    result = function("exp", exponent * function("log", base))
    if result.radius:  # as one term, a power such as 4 ** 1.5 has an exact value
        result.term = ("pow", base.term, exponent.term)
    return result


def whole_power(base: Any, exponent: int) -> Any:
    """By squaring, for an exponent from 1 on."""
    result = base
    for bit in f"{exponent:b}"[1:]:
        result = result * result * base if bit == "1" else result * result
    return result


# From `math` or numpy, the argument and the value: the slope, and the error in units of the value.
_QUICK: dict[str, Callable[[Any, Any, Any], tuple[Any, Any]]] = {
    "sqrt": lambda library, x, y: (0.5 / y, LIBRARY_UNITS),
    "log": lambda library, x, y: (1 / x, LIBRARY_UNITS),
    "log2": lambda library, x, y: (1 / (x * math.log(2)), TWO_CALLS),
    "log10": lambda library, x, y: (1 / (x * math.log(10)), TWO_CALLS),
    "exp": lambda library, x, y: (y, LIBRARY_UNITS + 2 * abs(x)),
    "tanh": lambda library, x, y: (library.cosh(x) ** -2, LIBRARY_UNITS),
    "sin": lambda library, x, y: (library.cos(x), LIBRARY_UNITS),
    "cos": lambda library, x, y: (-library.sin(x), LIBRARY_UNITS),
}
_WAVES = ("sin", "cos")


def is_straight(name: str, x: Estimate) -> Any:
    """Where the quick rule holds: well inside the domain, with one slope for all sound programs."""
    if name in ("exp", "tanh"):
        return (x.radius < _STRAIGHT) & (abs(x.mid) < run.largest_exponent)
    if name in _WAVES:
        return (x.radius < _STRAIGHT) & (abs(x.mid) < run.exact_below)
    return name in _QUICK and (x.radius < _STRAIGHT * x.mid) & (x.mid < run.safe_radius)


def error_of(name: str, library: Any, x: Estimate, value: Any) -> tuple[Any, Any]:
    """The radius and the slope, where `is_straight` holds."""
    slope, units = _QUICK[name](library, x.mid, value)
    steepest = 1.001 * slope if name not in _WAVES else abs(slope) + 3 * x.radius if run.whole else 1.0
    carried = steepest * x.radius
    return carried + units * run.unit * (abs(value) + REACH * carried) + run.tiny, slope


def function(name: str, x: Number) -> Number:
    """A library function. As in numpy, a value outside its domain gives nan."""
    if not is_straight(name, x):
        return by_the_table(name, x)
    mid = getattr(math, name)(x.mid)
    if not x.radius:
        is_root = name == "sqrt" and mid * mid == x.mid and is_exact_product(x.mid, exact(mid), exact(mid))
        if is_root or not x.mid or (x.mid == 1 and not mid):
            return exact(mid)
    radius, slope = error_of(name, math, x, mid)
    result = made(mid, radius, (name, x.term))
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
    return made(mid, TWO_ROUNDINGS * run.unit * abs(mid) + run.tiny, (READ, Fraction(top, bottom), 0))


CONSTANTS: dict[str, Callable[[], Number]] = {
    "pi": lambda: made(math.pi, math.pi * run.unit, ("pi",)),
    "tau": lambda: 2 * CONSTANTS["pi"](),
    "e": lambda: made(math.e, math.e * run.unit, ("exp", 1.0)),
}
