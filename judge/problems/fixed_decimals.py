"""Rounding to a fixed number of decimals, and spelling the result."""

from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple

import numpy as np

from judge.numerics.bound import Bound
from judge.numerics.floats import Floats, Objects
from judge.numerics.precisions import FLOAT64, FloatType
from judge.numerics.reals import Rational, half_away
from judge.numerics.rounding import Range

# Printing may scale, add a half, scale back, and take the shortest digits: a rounding each.
_PRINT_ROUNDINGS = 4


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
        size = np.abs(bound.mid)
        # 10^d is 5^d times a power of two, so the product's lowest bit is the value's times 2^d.
        lowest_bit = np.minimum(bound.step * 2.0**self.decimals, 0.5)
        places = np.maximum(-np.log2(bound.step), 0)
        is_short = size * 10.0**places < 10.0**float_type.digits
        is_exact = float_type.holds(size * self.scale + 0.5, lowest_bit) & is_short
        return np.where(is_exact, 0, _PRINT_ROUNDINGS * float_type.unit * (bound.most + 1 / self.scale))

    def spell(self, steps: Objects) -> list[str]:
        if np.abs(steps).max(initial=0) < 10**FLOAT64.digits:
            # Decimals this short survive the trip through float64, and one % formats them all.
            values = (steps / 10**self.decimals).tolist()
            return (f"%.{self.decimals}f " * steps.size % tuple(values)).split()
        return [format(Decimal(f"{each}e-{self.decimals}"), "f") for each in steps.tolist()]
