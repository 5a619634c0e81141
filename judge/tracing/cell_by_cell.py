"""Arithmetic, comparisons and roundings of traced arrays, cell by cell.

The rules are those of `number.py`, on whole planes. The few cells that need a decision go there one at a time.
"""

import math
import operator
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from judge.numerics.bound import Bound
from judge.numerics.choice_bounds import MARGIN
from judge.numerics.floats import Bools, Floats, quantum
from judge.numerics.primitives import TABLE
from judge.tracing import choices, number, steps
from judge.tracing.arrays import (
    Traced,
    TracedArray,
    as_array,
    from_numbers,
    from_planes,
    new_array,
    noise_in,
    planes_of,
    terms_of,
    traced,
)
from judge.tracing.number import Number
from judge.tracing.state import run


def _recorded(
    name: str,
    args: Sequence[Traced],
    mid: Floats,
    radius: Floats,
    slopes: Callable[[], Sequence[Any]] | None,
    summed: tuple[Floats, Floats] | None = None,
) -> Any:
    noise = None
    if run.whole and slopes:
        parts = [
            (slope, np.asarray(each.radius), noise_in(each))
            for slope, each in zip(slopes(), args, strict=True)
        ]
        noise = steps.carried_noise(radius, parts)
        radius = steps.tightened(mid, radius, noise) if summed else radius
    terms = [terms_of(each, mid.shape) for each in args]
    return new_array(mid, radius, lambda at: (name, *(each(at) for each in terms)), noise, summed)


def cells_of(x: Traced, mask: Bools) -> list[Number]:
    if isinstance(x, Number):
        return [x] * np.count_nonzero(mask)
    return x.moved(lambda plane: np.broadcast_to(plane, mask.shape)[mask]).numbers()  # type: ignore[no-any-return]


def _patched(result: Any, mask: Bools, rule: Callable[..., Any], *args: Traced) -> Any:
    """Work the cells of the mask out as single numbers."""
    if np.count_nonzero(mask):
        result[mask] = list(map(rule, *(cells_of(each, mask) for each in args)))
    return result


def each_number(rule: Callable[[Number], Number], x: Traced) -> Any:
    return rule(x) if isinstance(x, Number) else from_numbers(list(map(rule, x.numbers())), x.shape)


def by_the_table(name: str, *args: Traced) -> Any:
    bounds = [Bound(*map(np.asarray, (each.mid, each.radius))) for each in args]
    mid, radius = np.broadcast_arrays(*steps.applied(name, bounds))
    run.work += 30 + mid.size // 20
    derivative = TABLE[name].derivative
    return _recorded(
        name, args, np.array(mid), np.array(radius), derivative and (lambda: derivative(*bounds))
    )


def _is_safe(radius: Floats) -> bool:
    return bool(np.maximum.reduce(radius, None, initial=0) < run.safe_radius)


def add(a: Any, b: Any, sign: int = 1) -> Any:
    a, b = traced(a), traced(b)
    if type(a) is Number and type(b) is Number:
        return a + b if sign > 0 else a - b
    mid = a.mid + b.mid if sign > 0 else a.mid - b.mid
    mass, count, carried = a.mass + b.mass, a.count + b.count, a.radius + b.radius
    run.additions += mid.size
    if np.maximum.reduce(count, None, initial=0) > 2 * run.additions + 8:
        # More terms than the program has additions, as in a, b = b, a + b. No program spells them out.
        mass, count = np.abs(a.mid) + np.abs(b.mid), np.full(mid.shape, 2.0 * run.additions)
        radius = carried + run.unit * mass
    else:
        radius = carried + run.unit * (b.count * a.mass + a.count * b.mass)
    if np.count_nonzero(carried) < carried.size:
        step = np.minimum(quantum(np.asarray(a.mid)), quantum(np.asarray(b.mid)))
        radius[(carried == 0) & (mass < step * run.exact_below)] = 0
    if not _is_safe(radius):
        bounds = [Bound(*map(np.asarray, (each.mid, each.radius))) for each in (a, b)]
        radius = steps.beyond_the_reals(mid, radius, bounds)
        mass = np.where(np.isfinite(mid), mass, 0)
    if sign < 0 and np.count_nonzero(mid) < mid.size:
        _cancel_copies(a, b, mid, radius, mass)
    return _recorded("add" if sign > 0 else "sub", (a, b), mid, radius, lambda: (1, sign), (mass, count))


def _cancel_copies(a: Traced, b: Traced, mid: Floats, radius: Floats, mass: Floats) -> None:
    """x - x is 0 in every program."""
    unsure = (mid == 0) & (radius > 0)
    same = unsure & (planes_of(a)[4] == planes_of(b)[4])
    _patched(same, unsure & ~same, choices.are_copies, a, b)
    radius[same] = mass[same] = 0


def multiply(a: Any, b: Any) -> Any:
    a, b = traced(a), traced(b)
    if type(a) is Number and type(b) is Number:
        return a * b
    mid = a.mid * b.mid
    carried = (abs(a.mid) + 3.0 * a.radius) * b.radius + abs(b.mid) * a.radius
    radius = carried * (1 + 2.001 * run.unit) + (run.unit * np.abs(mid) + run.tiny)
    if np.count_nonzero(carried) < carried.size:
        is_zero = ((a.mid == 0) & (a.radius == 0)) | ((b.mid == 0) & (b.radius == 0))
        if ((carried == 0) & ~is_zero).any():
            return by_the_table("mul", a, b)
        radius *= np.logical_not(is_zero)
    if not _is_safe(radius):
        return by_the_table("mul", a, b)
    return _recorded("mul", (a, b), mid, radius, lambda: (b.mid, a.mid))


def divide(a: Any, b: Any) -> Any:
    a, b = traced(a), traced(b)
    if type(a) is Number and type(b) is Number:
        return a / b if b.mid else number.by_the_table("div", a, b)
    least = abs(b.mid) - 2.001 * b.radius
    if np.min(least, initial=1) <= run.tiny or np.count_nonzero(a.radius) < np.size(a.radius):
        return by_the_table("div", a, b)
    mid, most = a.mid / b.mid, (abs(a.mid) + 2.001 * a.radius) / least
    radius = (a.radius + most * b.radius) / least + (2.001 * run.unit * most + run.tiny)
    if not _is_safe(radius):
        return by_the_table("div", a, b)
    return _recorded("div", (a, b), mid, radius, lambda: (1 / np.asarray(b.mid), -mid / b.mid))


def negative(x: Any) -> Any:
    if isinstance(x := traced(x), Number):
        return -x
    terms = terms_of(x, x.shape)
    noise = -noise_in(x) if run.whole else None
    return new_array(-x.mid, x.radius.copy(), lambda at: ("neg", terms(at)), noise, (+x.mass, +x.count))


def absolute(x: Any) -> Any:
    if isinstance(x := traced(x), Number):
        return abs(x)
    mid = np.abs(x.mid)
    return _recorded("abs", (x,), mid, x.radius.copy(), lambda: (np.sign(x.mid) * (mid > 2.001 * x.radius),))


def function(name: str, *args: Any) -> Any:
    """A library function, by its name in the table of primitives."""
    values = [traced(each) for each in args]
    if numbers := [each for each in values if isinstance(each, Number)]:
        if len(values) == 1:
            return number.function(name, numbers[0])
        if len(numbers) == len(values):
            return number.by_the_table(name, *numbers)
    if name != "sqrt":
        return by_the_table(name, *values)
    # Only the terms can tell that a sum of squares is never negative.
    (x,) = values
    near_zero = np.asarray((x.mid < 2.001 * x.radius) & (x.radius > 0))
    roots = by_the_table(name, where(near_zero, 1, x) if near_zero.any() else x)
    return _patched(roots, near_zero, lambda each: number.function(name, each), x)


def power(base: Any, exponent: Any) -> Any:
    base, exponent = traced(base), traced(exponent)
    if isinstance(exponent, Number) and (isinstance(base, Number) or not exponent.radius):
        if isinstance(base, Number):
            return base**exponent
        if exponent.mid == 0.5:
            return function("sqrt", base)
        if exponent.mid < 0:
            return divide(1, power(base, -exponent))
        if exponent.mid in (0, 1):
            return base.copy() if exponent.mid else traced(np.ones(base.shape))
        if exponent.mid.is_integer() and exponent.mid < 1 << 20:
            return number.whole_power(base, int(exponent.mid))
    if isinstance(exponent, TracedArray) and not exponent.radius.any() and not (exponent.mid % 1).any():
        shape = np.broadcast_shapes(np.shape(base.mid), exponent.shape)
        return _patched(traced(np.zeros(shape)), np.ones(shape, bool), operator.pow, base, exponent)
    return by_the_table("pow", base, exponent)


def where(mask: Any, yes: Any, no: Any) -> Any:
    run.work += 10 + np.size(mask) // 50
    return from_planes([np.where(mask, *pair) for pair in zip(planes_of(yes), planes_of(no), strict=True)])


def _are_close(a: Traced, b: Traced) -> Bools:
    doubt = MARGIN * (a.radius + b.radius)
    return np.asarray(~(np.abs(a.mid - b.mid) > doubt) & (doubt != 0))


def extreme(name: str, a: Any, b: Any) -> Any:
    a, b = traced(a), traced(b)
    if type(a) is Number and type(b) is Number:
        return number.extreme(name, a, b)
    result = where(a.mid >= b.mid if name == "max" else a.mid <= b.mid, a, b)
    return _patched(result, _are_close(a, b), lambda *pair: number.extreme(name, *pair), a, b)


def compare(test: Callable[[Any, Any], Any], a: Any, b: Any) -> Any:
    if b is None or isinstance(b, str):
        return test(as_array(a).mid, b)
    a, b = traced(a), traced(b)
    if type(a) is Number and type(b) is Number:
        return np.bool_(test(a, b))
    run.work += 10 + np.size(a.mid) // 100
    return _patched(test(a.mid, b.mid), _are_close(a, b), test, a, b)


_ROUNDINGS: dict[str, Callable[[Any], int]] = {
    "floor": math.floor, "ceil": math.ceil, "trunc": math.trunc, "rint": round,
}  # fmt: skip


def to_integers(name: str, x: Any) -> Any:
    """Whole numbers, in numpy's own floats."""
    x, rounding = as_array(x), getattr(np, name)
    doubt = MARGIN * x.radius + choices.SCALING_ROUNDINGS * run.unit * np.abs(x.mid) * (x.radius > 0)
    unsure = np.asarray(np.isfinite(x.mid) & ~(rounding(x.mid - doubt) == rounding(x.mid + doubt)))
    return _patched(np.atleast_1d(rounding(x.mid)), np.atleast_1d(unsure), _ROUNDINGS[name], x).reshape(
        x.shape
    )
