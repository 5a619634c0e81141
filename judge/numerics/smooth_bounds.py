"""The errors of reading, of arithmetic and of library functions. docs/verdicts.md has the reasoning."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from judge.numerics.bound import REACH, TWO_ROUNDINGS, Bound, Terms
from judge.numerics.decimals import Decimals
from judge.numerics.floats import Bools, Floats, Objects
from judge.numerics.precisions import FLOAT64, FloatType

# Library functions may be 4 ulps off, and an ulp is at most 2 units. numpy's own tests allow 1 or 2 ulps.
LIBRARY_UNITS = 8


def _read(float_type: FloatType, nearest: Floats, held: Bools, *, as_read: bool = False) -> Bound:
    radius = np.asarray(np.abs(nearest) * float_type.unit + float_type.tiny)
    values = nearest[held]
    fits = (float_type.store(values) == values) & ((np.abs(values) >= float_type.tiny) | (values == 0))
    radius[held] *= ~fits
    return Bound(nearest, radius, as_read)


def read_integers(integers: Objects) -> Bound:
    values = integers.astype(np.float64)
    if np.abs(values).max(initial=0) < 2.0**FLOAT64.bits:
        return Bound(values, np.zeros(values.shape), as_read=True)
    return _read(FLOAT64, values, np.asarray(np.abs(values) < 2.0**FLOAT64.bits))


def read_floats(values: Floats, float_type: FloatType) -> Bound:
    """Binary numbers, as a tensor holds them."""
    exact = Bound(values, np.zeros(values.shape), as_read=True)
    is_subnormal = (exact.size < float_type.tiny) & ~exact.zero
    if not is_subnormal.any() and (float_type.store(values) == values).all():
        return exact
    return _read(float_type, values, np.asarray(np.isfinite(values)))


def as_float(integers: Bound, float_type: FloatType) -> Bound:
    """Where integers meet a real number, those that the type does not hold are rounded."""
    if integers.most.max(initial=0) <= 2.0**float_type.bits:
        return integers
    held = integers.exact & (float_type.store(integers.mid) == integers.mid)
    rounding = np.where(held | (integers.most <= 2.0**float_type.bits), 0, float_type.unit * integers.most)
    return replace(integers, radius=integers.radius + rounding, as_read=False, summed=None)


def read_input(numbers: Decimals, float_type: FloatType) -> Bound:
    return _read(float_type, numbers.nearest, numbers.held_exactly, as_read=numbers.short)


def read_constant(numbers: Decimals, float_type: FloatType) -> Bound:
    read = read_input(numbers, float_type)
    # A float32 program may well compare its input with a float64 literal.
    read.as_read &= float_type is FLOAT64 or bool(read.exact.all())
    return read


def pi(float_type: FloatType) -> Bound:
    return _read(float_type, np.asarray(np.pi), held=np.array(False))


def _rounded(float_type: FloatType, mid: Floats, carried: Floats, rounding: Floats, exact: Bools) -> Bound:
    # An exact zero times an unbounded value carries nan, which stays.
    radius = float_type.unit * rounding
    radius += float_type.tiny
    return Bound(mid, carried + (radius * ~exact if exact.any() else radius))


def summed(float_type: FloatType, mid: Floats, terms: Terms) -> Bound:
    """Higham's bound for a sum in any order: (n - 1) u / (1 - (n - 1) u) times the sum of sizes."""
    roundings = np.maximum(terms.number - 1, 0)
    growth = roundings / np.maximum(1 - roundings * float_type.unit, 0)
    rounding = np.asarray(growth * (float_type.unit * terms.size + float_type.tiny))
    if terms.step.any():
        rounding[float_type.holds(terms.size, terms.step)] = 0
    # In some order a partial sum overflows, however small the total.
    if not terms.size.max(initial=0) + rounding.max(initial=0) <= float_type.largest:
        rounding[terms.size + rounding > float_type.largest] = np.inf
    return Bound(mid, terms.carried + rounding, summed=terms)


def add(float_type: FloatType, a: Bound, b: Bound) -> Bound:
    left, right = a.terms, b.terms
    step = np.minimum(left.step, right.step)
    terms = Terms(left.carried + right.carried, left.size + right.size, step, left.number + right.number)
    total = summed(float_type, a.mid + b.mid, terms)
    if a.as_read and b.as_read:
        total.radius = np.where((total.mid == 0) & np.isfinite(total.radius), 0, total.radius)
    return total


def total(float_type: FloatType, a: Bound) -> Bound:
    carried, size, step, number = a.terms
    terms = Terms(carried.sum(-1), size.sum(-1), step.min(-1, initial=np.inf), number.sum(-1))
    return summed(float_type, a.mid.sum(-1), terms)


def running_total(float_type: FloatType, a: Bound) -> Bound:
    carried, size, step, number = a.terms
    terms = Terms(carried.cumsum(-1), size.cumsum(-1), np.minimum.accumulate(step, -1), number.cumsum(-1))
    return summed(float_type, a.mid.cumsum(-1), terms)


def _carried_by_factor(a: Bound, b: Bound) -> Any:
    """What b's error does to a * b."""
    if b.is_all_exact:
        return 0.0
    return (a.size if a.is_all_exact else a.size + 1.5 * a.radius) * b.radius


def multiply(float_type: FloatType, a: Bound, b: Bound) -> Bound:
    mid = a.mid * b.mid
    carried = _carried_by_factor(a, b) + _carried_by_factor(b, a)
    exact = a.zero | b.zero
    if (a.exact & b.exact & ~exact).any():
        exact = exact | float_type.holds(np.abs(mid), a.step * b.step)
    return _rounded(float_type, mid, carried, a.most * b.most, exact)


def product(float_type: FloatType, a: Bound) -> Bound:
    """In any order, so a partial product may be that of all the large factors, or of all the small ones."""
    mid, most, peak = a.mid.prod(-1), a.most.prod(-1), np.maximum(a.most, 1).prod(-1)
    roundings = max(a.mid.shape[-1] - 1, 0)
    growth = roundings / np.maximum(1 - roundings * float_type.unit, 0.0)
    carried = most * np.where(a.exact, 0, a.radius / a.most).sum(-1)
    never_underflows = np.minimum(a.step, 1).prod(-1) >= float_type.tiny
    exact = a.zero.any(-1) | (never_underflows & float_type.holds(np.abs(mid), a.step.prod(-1)))
    radius = carried + (growth * float_type.unit * most + (growth + 1) * float_type.tiny * peak) * ~exact
    return Bound(mid, np.where(peak * (1 + growth * float_type.unit) <= float_type.largest, radius, np.inf))


def divide(float_type: FloatType, a: Bound, b: Bound) -> Bound:
    # Outside these limits the reciprocal overflows or underflows.
    divisor = np.where((b.least >= float_type.tiny) & (b.most <= 1 / float_type.tiny), b.least, 0)
    mid = a.mid / b.mid
    most = a.most / divisor
    # Only a power of two has an exact reciprocal.
    exact = a.zero | (a.exact & (b.step == np.abs(b.mid)) & (np.abs(mid) >= float_type.tiny))
    carried = a.radius / divisor + most * (b.radius / divisor)
    return _rounded(float_type, mid, carried, TWO_ROUNDINGS * most, exact)


def square_root(float_type: FloatType, a: Bound) -> Bound:
    mid = np.sqrt(a.mid)
    carried = np.where(a.exact, 0, np.minimum(np.sqrt(a.radius), a.radius / (2 * np.sqrt(a.least))))
    if not a.never_negative:
        carried = np.where(a.mid >= a.spread, carried, np.inf)
    root = Bound(mid, np.where(a.exact & (mid * mid == a.mid), 0.0, 1.0))
    exact = float_type.holds(a.mid, root.step**2)
    return _rounded(float_type, mid, carried, LIBRARY_UNITS * np.sqrt(a.most), exact)


def exp(float_type: FloatType, a: Bound) -> Bound:
    most = np.exp(a.high)
    # pow(e, x) and exp2(x * log2(e)) err in proportion to x.
    return _rounded(float_type, np.exp(a.mid), a.radius * most, (LIBRARY_UNITS + 2 * a.most) * most, a.zero)


def function(
    value: Callable[[Floats], Any],
    slope: Callable[[Bound], Any],
    units: int,
    exact_at: int,
    float_type: FloatType,
    a: Bound,
) -> Bound:
    """A library function that errs by so many units of its own value."""
    mid, carried = np.asarray(value(a.mid)), np.where(a.exact, 0, a.radius * slope(a))
    exact = a.exact & (a.mid == exact_at)
    return _rounded(float_type, mid, carried, units * (np.abs(mid) + REACH * carried), exact)


def log(float_type: FloatType, a: Bound) -> Bound:
    return function(np.log, lambda x: 1 / x.least, LIBRARY_UNITS, 1, float_type, a)


def power(float_type: FloatType, base: Bound, exponent: Bound) -> Bound:
    # Only a whole exponent allows a negative base.
    flipped = (base.mid < 0) & (exponent.step >= 1)
    positive = Bound(np.where(flipped, -base.mid, base.mid), np.broadcast_to(base.radius, flipped.shape))
    result = exp(float_type, multiply(float_type, exponent, log(float_type, positive)))
    mid = np.where(flipped & (exponent.step == 1), -result.mid, result.mid)
    vanishes = base.zero & (exponent.low > 0)
    return Bound(np.where(vanishes, 0, mid), np.where(vanishes, 0, result.radius))


def with_roundings(float_type: FloatType, a: Bound, count: Bound) -> Bound:
    growth = np.expm1(count.most * float_type.unit)
    return Bound(
        a.mid + 0 * count.mid, a.radius + (growth * a.most + float_type.tiny) * ~(a.zero | count.zero)
    )


def hypot(float_type: FloatType, a: Bound, b: Bound) -> Bound:
    # Two more units, for the squares and the sum in sqrt(a * a + b * b).
    rounding = (LIBRARY_UNITS + 2) * np.hypot(a.most, b.most)
    nearest = np.hypot(a.least, b.least)
    carried = a.radius * np.fmin(a.most / nearest, 1) + b.radius * np.fmin(b.most / nearest, 1)
    return _rounded(float_type, np.hypot(a.mid, b.mid), carried, rounding, a.zero & b.zero)


def hypot_slopes(a: Bound, b: Bound) -> tuple[Floats, Floats]:
    length = np.where(a.least + b.least > 0, np.hypot(a.mid, b.mid), np.inf)
    return a.mid / length, b.mid / length


def arctan2(float_type: FloatType, y: Bound, x: Bound) -> Bound:
    distance = np.hypot(y.least, x.least)
    carried = (y.radius / distance) * (x.most / distance) + (x.radius / distance) * (y.most / distance)
    full_turn = np.where(np.isfinite(x.radius + y.radius), 2 * np.pi, np.inf)
    # The angle jumps on the negative axis, where a float's zero has a sign. Only an input's is known.
    y_is_sure, x_is_sure = (each.zero & each.as_read & ~np.signbit(each.mid) for each in (y, x))
    carried = np.where((x.low > 0) | (y.least > 0) | (y_is_sure & (x.high < 0)), carried, full_turn)
    mid, carried = np.arctan2(y.mid, x.mid), np.where(y_is_sure & x_is_sure, 0, carried)
    rounding = LIBRARY_UNITS * (np.abs(mid) + REACH * carried)
    return _rounded(float_type, mid, carried, rounding, y.zero & (mid == 0))
