"""The arithmetics whose rounding errors can be excused. A problem's file loads this, so numpy stays out."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, NamedTuple, get_args

if TYPE_CHECKING:
    from judge.numerics.floats import Bools, Floats


class FloatType(NamedTuple):
    name: str  # numpy's
    bits: int
    digits: int  # decimals of this length survive a round trip
    tiny: float  # the smallest normal number, so that flushing to zero is covered too
    largest: float

    @property
    def unit(self) -> float:
        """The largest relative error of one rounding."""
        return 2.0**-self.bits

    def store(self, values: Floats) -> Floats:
        """Round to nearest, with ties to even."""
        if self.bits >= FLOAT32.bits:
            return values.astype(self.name).astype(float)
        # numpy has no bfloat16, and its float16 is slow.
        from judge.numerics.floats import shortened

        return shortened(values, self.bits, self.tiny, self.largest)

    def holds(self, size: Floats, step: Floats) -> Bools:
        """Whether every multiple of the power of two `step`, up to `size`, is a normal number or 0."""
        return (size < step * 2.0**self.bits) & (step >= self.tiny)


FLOAT64 = FloatType("float64", 53, 15, 2.0**-1022, (2 - 2.0**-52) * 2.0**1023)
FLOAT32 = FloatType("float32", 24, 6, 2.0**-126, (2 - 2.0**-23) * 2.0**127)
FLOAT16 = FloatType("float16", 11, 3, 2.0**-14, (2 - 2.0**-10) * 2.0**15)
BFLOAT16 = FloatType("bfloat16", 8, 2, 2.0**-126, (2 - 2.0**-7) * 2.0**127)
FLOAT8_E4M3 = FloatType("float8_e4m3fn", 4, 0, 2.0**-6, 448.0)  # it has no infinity
FLOAT8_E5M2 = FloatType("float8_e5m2", 3, 0, 2.0**-14, 57344.0)
# Those that a program is graded at. Only kernels use the narrower types.
FLOAT_TYPES = {each.name: each for each in (FLOAT64, FLOAT32)}
# A harmless rewrite may err so many times as much as the reference, and must pass what a search finds.
CLEARANCE = 100
WITH_CLEARANCE = {
    f"{name} with clearance": each._replace(bits=each.bits - CLEARANCE.bit_length())
    for name, each in FLOAT_TYPES.items()
}
BOUNDED_TYPES = FLOAT_TYPES | WITH_CLEARANCE

# Type checkers need the names spelled out. Everything else takes them from here.
Precision = Literal["float64", "float32", "exact"]
PRECISIONS: tuple[Precision, ...] = get_args(Precision)
