"""The roundings of printing: to so many decimals, or to so many significant digits."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from judge.numerics.bound import Bound
from judge.numerics.floats import Bools, Floats, Objects
from judge.numerics.precisions import FLOAT64, FloatType
from judge.numerics.reals import Rational, half_away
from judge.numerics.rounding import Range
from judge.problems.fields import Float, OutputField
from judge.spelling import LEAST_DECADE, shortened, significant_position, significant_value, spell

# Printing may scale, add a half, scale back, and take the shortest digits: a rounding each.
_PRINT_ROUNDINGS = 4
# Near the end of float64, powers of ten lose their digits.
_TINY = 1e-280


class FixedDecimals(NamedTuple):
    """A `Rounding` whose every step is 10^-decimals."""

    decimals: int
    ties: str = "away"

    @property
    def nearest(self) -> Callable[[Rational], int]:
        return round if self.ties == "even" else half_away

    @property
    def scale(self) -> float:
        return 10.0**self.decimals

    def position(self, top: int, bottom: int) -> tuple[int, int]:
        return top * 10**self.decimals, bottom

    def positions(self, bound: Bound) -> tuple[Floats, Floats]:
        return bound.mid * self.scale, bound.radius * self.scale

    def span(self, steps: Objects, offset: Floats, distance: Floats) -> Range:
        with np.errstate(over="ignore"):
            reach = distance * self.scale
        return Range(reach, reach)

    def error(self, bound: Bound, float_type: FloatType) -> Floats:
        rounding = _PRINT_ROUNDINGS * float_type.unit * (bound.most + 1 / self.scale)
        if not bound.exact.any():
            return rounding
        size = np.abs(bound.mid)
        # 10^d is 5^d times a power of two, so the product's lowest bit is the value's times 2^d.
        lowest_bit = np.minimum(bound.step * 2.0**self.decimals, 0.5)
        is_exact = float_type.holds(size * self.scale + 0.5, lowest_bit) & _is_short(bound, float_type)
        return np.where(is_exact, 0, rounding)

    def spell(self, steps: Objects, spelling: str) -> list[str]:
        if np.abs(steps).max(initial=0) >= 10**FLOAT64.digits:
            return [spell(each, self.decimals, spelling) for each in steps.tolist()]
        # Decimals this short survive the trip through float64, and one % formats them all.
        words = (f"%.{self.decimals}f " * steps.size % tuple((steps / 10**self.decimals).tolist())).split()
        return words if spelling == "fixed" else [shortened(each, spelling) for each in words]


class SignificantDigits(NamedTuple):
    """A `Rounding` whose steps grow tenfold with each decade."""

    digits: int
    ties: str = "away"

    @property
    def nearest(self) -> Callable[[Rational], int]:
        return FixedDecimals(0, self.ties).nearest

    def position(self, top: int, bottom: int) -> tuple[int, int]:
        return significant_position(top, bottom, self.digits)

    def positions(self, bound: Bound) -> tuple[Floats, Floats]:
        size, first = np.abs(bound.mid), 10.0 ** (self.digits - 1)
        decade = np.floor(np.log10(np.where(size > _TINY, size, 1)))
        position = (decade - LEAST_DECADE) * 9 * first + size / 10.0**decade * first
        finest_step = 10.0 ** np.floor(np.log10(bound.least)) / first
        spanned = np.where(bound.least > _TINY, bound.radius / finest_step, np.inf)
        return np.sign(bound.mid) * position, np.where(bound.zero, 0, spanned)

    def values(self, steps: Objects) -> Floats:
        return np.array([float(significant_value(each, self.digits)) for each in steps.tolist()])

    def span(self, steps: Objects, offset: Floats, distance: Floats) -> Range:
        sides = np.array([distance, distance], np.float64)
        for cell in np.flatnonzero((distance > 0) & (distance < np.inf)).tolist():
            at, part, reach = int(steps[cell]), Fraction(offset[cell]), Fraction(distance[cell])
            here, there = (
                Fraction(significant_value(each, self.digits)) for each in (at, at + (1 if part > 0 else -1))
            )
            value = here + abs(part) * (there - here)
            for side, end in enumerate((value - reach, value + reach)):
                sides[side, cell] = abs(Fraction(*self.position(*end.as_integer_ratio())) - at - part)
        return Range(*sides)

    def error(self, bound: Bound, float_type: FloatType) -> Floats:
        return np.where(_is_short(bound, float_type), 0, _PRINT_ROUNDINGS * float_type.unit * bound.most)

    def spell(self, steps: Objects, spelling: str) -> list[str]:
        return [spell(each, self.digits, spelling) for each in steps.tolist()]


def _is_short(bound: Bound, float_type: FloatType) -> Bools:
    """Where a value is exact, and its shortest digits are all its digits."""
    places = np.maximum(-np.log2(bound.step), 0)
    return np.asarray(np.abs(bound.mid) * 10.0**places < 10.0**float_type.digits)


def rounding_of(field: OutputField, ties: str) -> FixedDecimals | SignificantDigits:
    return (
        SignificantDigits(field.digits, ties)
        if isinstance(field, Float)
        else FixedDecimals(field.decimals, ties)
    )
