"""What the core must know of the values that a result can take: printed decimals, say, or a float type's."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from judge.numerics.bound import Bound
from judge.numerics.floats import Floats, Objects
from judge.numerics.precisions import FloatType
from judge.numerics.reals import Rational


class Range(NamedTuple):
    """Flat arrays: how many steps below and above."""

    below: Floats
    above: Floats


class Rounding(Protocol):
    """Numbers those values in order, with 0 at zero. From one to the next is a *step*.

    The *position* of any other number lies in proportion between those of its two neighbours.
    """

    @property
    def nearest(self) -> Callable[[Rational], int]:
        """Rounds a position to a whole one, with the rule for ties."""

    def position(self, top: int, bottom: int) -> tuple[int, int]:
        """Exactly, from one ratio to another. Neither need be in lowest terms."""

    def positions(self, bound: Bound) -> tuple[Floats, Floats]:
        """Those of `mid`, to within four roundings, and at least how many steps the radius spans."""

    def span(self, steps: Objects, offset: Floats, distance: Floats) -> Range:
        """How many steps a distance covers, to each side of the position steps + offset."""

    def error(self, bound: Bound, float_type: FloatType) -> Floats:
        """How far a sound program's own rounding may move such a value, before it chooses the step."""
