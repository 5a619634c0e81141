"""How rounding errors pass through arithmetic and library functions. docs/verdicts.md has the reasoning."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from judge.numerics.bound import REACH, Bound, Terms
from judge.numerics.floats import Bools, Floats, FloatType

# Library functions may be 4 ulps off, and an ulp is at most 2 units. numpy's own tests allow 1 or 2 ulps.
LIBRARY_UNITS = 8


def _rounded(float_type: FloatType, mid: Floats, carried: Floats, rounding: Floats, exact: Bools) -> Bound:
    # An exact zero times an unbounded value carries nan, which stays.
    return Bound(mid, carried + (float_type.unit * rounding + float_type.tiny) * ~exact)


def _total(float_type: FloatType, mid: Floats, terms: Terms) -> Bound:
    """Higham's bound for a sum in any order: (n - 1) u / (1 - (n - 1) u) times the sum of sizes."""
    roundings = np.maximum(terms.number - 1, 0)
    growth = roundings / np.maximum(1 - roundings * float_type.unit, 0)
    rounding = np.asarray(growth * (float_type.unit * terms.size + float_type.tiny))
    rounding[float_type.holds(terms.size, terms.step)] = 0
    # In some order a partial sum overflows, however small the total.
    rounding[terms.size + rounding > float_type.largest] = np.inf
    return Bound(mid, terms.carried + rounding, summed=terms)


def add(float_type: FloatType, a: Bound, b: Bound) -> Bound:
    left, right = a.terms, b.terms
    step = np.minimum(left.step, right.step)
    terms = Terms(left.carried + right.carried, left.size + right.size, step, left.number + right.number)
    total = _total(float_type, a.mid + b.mid, terms)
    if a.as_read and b.as_read:
        total.radius = np.where((total.mid == 0) & np.isfinite(total.radius), 0, total.radius)
    return total


def total(float_type: FloatType, a: Bound) -> Bound:
    carried, size, step, number = a.terms
    terms = Terms(carried.sum(-1), size.sum(-1), step.min(-1, initial=np.inf), number.sum(-1))
    return _total(float_type, a.mid.sum(-1), terms)


def running_total(float_type: FloatType, a: Bound) -> Bound:
    carried, size, step, number = a.terms
    terms = Terms(carried.cumsum(-1), size.cumsum(-1), np.minimum.accumulate(step, -1), number.cumsum(-1))
    return _total(float_type, a.mid.cumsum(-1), terms)


def multiply(float_type: FloatType, a: Bound, b: Bound) -> Bound:
    mid = a.mid * b.mid
    carried = (np.abs(a.mid) + 1.5 * a.radius) * b.radius + (np.abs(b.mid) + 1.5 * b.radius) * a.radius
    exact = a.zero | b.zero
    if (a.exact & b.exact & ~exact).any():
        exact = exact | float_type.holds(np.abs(mid), a.step * b.step)
    return _rounded(float_type, mid, carried, a.most * b.most, exact)


def divide(float_type: FloatType, a: Bound, b: Bound) -> Bound:
    # Outside these limits the reciprocal overflows or underflows.
    divisor = np.where((b.least >= float_type.tiny) & (b.most <= 1 / float_type.tiny), b.least, 0)
    mid = a.mid / b.mid
    most = a.most / divisor
    # Only a power of two has an exact reciprocal.
    exact = a.zero | (a.exact & (b.step == np.abs(b.mid)) & (np.abs(mid) >= float_type.tiny))
    # a * (1 / b) rounds twice.
    return _rounded(float_type, mid, a.radius / divisor + most * (b.radius / divisor), 2.001 * most, exact)


def square_root(float_type: FloatType, a: Bound, never_negative: bool) -> Bound:
    mid = np.sqrt(a.mid)
    carried = np.where(a.exact, 0, np.minimum(np.sqrt(a.radius), a.radius / (2 * np.sqrt(a.least))))
    if not never_negative:
        carried = np.where(a.mid >= REACH * a.radius, carried, np.inf)
    root = Bound(mid, np.where(a.exact & (mid * mid == a.mid), 0.0, 1.0))
    exact = float_type.holds(a.mid, root.step**2)
    return _rounded(float_type, mid, carried, LIBRARY_UNITS * np.sqrt(a.most), exact)


def exp(float_type: FloatType, a: Bound) -> Bound:
    most = np.exp(a.mid + REACH * a.radius)
    # pow(e, x) and exp2(x * log2(e)) err in proportion to x.
    return _rounded(float_type, np.exp(a.mid), a.radius * most, (LIBRARY_UNITS + 2 * a.most) * most, a.zero)


def log(float_type: FloatType, a: Bound) -> Bound:
    mid, carried = np.log(a.mid), a.radius / a.least
    rounding = LIBRARY_UNITS * (np.abs(mid) + REACH * carried)
    return _rounded(float_type, mid, carried, rounding, a.exact & (a.mid == 1))


def power(float_type: FloatType, base: Bound, exponent: Bound) -> Bound:
    # Only a whole exponent allows a negative base.
    flipped = (base.mid < 0) & (exponent.step >= 1)
    positive = Bound(np.where(flipped, -base.mid, base.mid), np.broadcast_to(base.radius, flipped.shape))
    result = exp(float_type, multiply(float_type, exponent, log(float_type, positive)))
    mid = np.where(flipped & (exponent.step == 1), -result.mid, result.mid)
    vanishes = base.zero & (exponent.mid > REACH * exponent.radius)
    return Bound(np.where(vanishes, 0, mid), np.where(vanishes, 0, result.radius))


def _sigmoid(x: Floats) -> Floats:
    small = np.exp(-np.abs(x))
    return np.asarray(np.where(x < 0, small, 1) / (1 + small))


def _flattening(
    function: Callable[[Floats], Any], slope: Callable[[Floats], Any], units: int = LIBRARY_UNITS
) -> Callable[[FloatType, Bound], Bound]:
    """A function that is exact at 0, given a bound on its slope that falls with |x|."""

    def rule(float_type: FloatType, a: Bound) -> Bound:
        mid, carried = np.asarray(function(a.mid)), a.radius * slope(a.least)
        return _rounded(float_type, mid, carried, units * (np.abs(mid) + REACH * carried), a.zero)

    return rule


tanh = _flattening(np.tanh, lambda x: np.cosh(x) ** -2.0)
erf = _flattening(np.vectorize(math.erf, otypes=[float]), lambda x: 1.13 * np.exp(-x * x))
sin = _flattening(np.sin, np.ones_like)
cos = _flattening(np.cos, np.ones_like)
# Usually written with two exps, a sum and a division.
sigmoid = _flattening(_sigmoid, lambda x: _sigmoid(x) * _sigmoid(-x), 2 * LIBRARY_UNITS + 3)
