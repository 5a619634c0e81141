"""Arithmetic, comparisons and roundings of traced arrays, cell by cell.

The rules are those of `number.py`, on whole planes. The few cells that need a decision go there one by one.
"""

import math
import operator
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from judge.compositions.reductions import WELFORDS_ROUNDINGS
from judge.numerics.bound import REACH, TWO_ROUNDINGS
from judge.numerics.choice_bounds import MARGIN
from judge.numerics.floats import Bools, Floats, quantum
from judge.numerics.primitives import TABLE
from judge.tracing import choices, number, number_functions, steps
from judge.tracing.arrays import (
    Traced,
    TracedArray,
    as_array,
    from_numbers,
    from_planes,
    new_array,
    noise_in,
    planes_of,
    term_of_cell,
    traced,
)
from judge.tracing.number import Number
from judge.tracing.state import run
from judge.tracing.steps import has_zero, is_safe, largest


def _recorded(
    name: str,
    args: Sequence[Traced],
    mid: Floats,
    radius: Floats,
    slopes: Sequence[Any],
    summed: tuple[Floats, Floats] | None = None,
) -> Any:
    """Without slopes, all the error is a fresh one."""
    noise = None
    if run.whole and slopes:
        parts = [
            (slope, each.radius, noise_in(each))
            for slope, each in zip(slopes, args, strict=True)
            if type(each) is TracedArray or each.radius
        ]
        noise = steps.carried_noise(radius, parts)
        radius = steps.tightened(mid, radius, noise) if summed else radius
    sources = [each.term if isinstance(each, Number) else each.ids.copy() for each in args]
    return new_array(mid, radius, partial(term_of_cell, name, sources, mid.shape), noise, summed)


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
    bounds = list(map(steps.bound_of, args))
    mid, radius = map(np.array, np.broadcast_arrays(*steps.applied(name, bounds)))
    run.work += 30 + mid.size // 20
    slopes = []
    if run.whole and (derivative := TABLE[name].derivative):
        # An argument without a bound has no noise to carry.
        is_bounded = all(np.isfinite(each.radius).all() for each in args)
        slopes = list(map(steps.finite, derivative(*bounds))) if is_bounded else []
    return _recorded(name, args, mid, radius, slopes)


def add(a: Any, b: Any, sign: int = 1) -> Any:
    a, b = traced(a), traced(b)
    if type(a) is Number and type(b) is Number:
        return a + b if sign > 0 else a - b
    mid = a.mid + b.mid if sign > 0 else a.mid - b.mid
    mass, count, carried = a.mass + b.mass, a.count + b.count, a.radius + b.radius
    run.count_array_additions(mid.size)
    if largest(count) > 2 * run.additions + 8:
        # More terms than the program has additions, as in a, b = b, a + b. No program spells them out.
        mass, count = np.abs(a.mid) + np.abs(b.mid), np.full(mid.shape, 2.0 * run.additions)
        radius = carried + run.unit * mass
    else:
        radius = carried + run.unit * (b.count * a.mass + a.count * b.mass)
    if has_zero(carried):
        step = np.minimum(quantum(np.asarray(a.mid)), quantum(np.asarray(b.mid)))
        radius[(carried == 0) & (mass < step * run.exact_below)] = 0
    if not is_safe(radius):
        radius = steps.beyond_the_reals(mid, radius, [steps.bound_of(a), steps.bound_of(b)])
        mass = np.where(np.isfinite(mid), mass, 0)
    if sign < 0 and run.means and has_zero(radius):
        # A deviation from a mean is exact only in two passes.
        radius = np.where(
            radius == 0, np.isin(b.mid, list(run.means)) * WELFORDS_ROUNDINGS * run.unit * abs(mid), radius
        )
    if sign < 0 and has_zero(mid):
        _cancel_copies(a, b, mid, radius, mass)
    return _recorded("add" if sign > 0 else "sub", (a, b), mid, radius, (1, sign), (mass, count))


def _cancel_copies(a: Traced, b: Traced, mid: Floats, radius: Floats, mass: Floats) -> None:
    """x - x is 0 in every program."""
    unsure = (mid == 0) & (radius > 0)
    same = unsure & (planes_of(a)[4] == planes_of(b)[4])
    _patched(same, unsure & ~same, choices.are_copies, a, b)
    radius[same] = mass[same] = 0


def _is_nonzero(x: Traced) -> Any:
    return np.logical_or(x.mid, x.radius)


def multiply(a: Any, b: Any) -> Any:
    a, b = traced(a), traced(b)
    if type(a) is Number and type(b) is Number:
        return a * b
    mid = a.mid * b.mid
    carried = (abs(a.mid) + 3.0 * a.radius) * b.radius + abs(b.mid) * a.radius
    radius = carried * (1 + REACH * run.unit) + (run.unit * np.abs(mid) + run.tiny)
    if has_zero(carried):
        has_terms = np.logical_and(_is_nonzero(a), _is_nonzero(b))
        if np.count_nonzero(has_terms) > np.count_nonzero(carried):  # a product of exact numbers may be exact
            return by_the_table("mul", a, b)
        radius *= has_terms
    if not is_safe(radius):
        return by_the_table("mul", a, b)
    return _recorded("mul", (a, b), mid, radius, (b.mid, a.mid))


def divide(a: Any, b: Any) -> Any:
    a, b = traced(a), traced(b)
    if type(a) is Number and type(b) is Number:
        return a / b if b.mid else number.by_the_table("div", a, b)
    least = abs(b.mid) - REACH * b.radius
    smallest = least if isinstance(least, float) else -largest(-least)
    has_exact = has_zero(a.radius)
    if has_exact and type(b) is Number and b.mid > 2 and not b.radius:
        run.means.update((a.mid / b.mid)[(a.radius == 0) & (a.count > 1) & (a.count <= b.mid)].tolist())
    if not smallest > run.tiny or (has_exact and has_zero(b.radius)):
        return by_the_table("div", a, b)
    mid, most = a.mid / b.mid, (abs(a.mid) + REACH * a.radius) / least
    radius = (a.radius + most * b.radius) / least + (TWO_ROUNDINGS * run.unit * most + run.tiny)
    if has_exact:
        radius *= _is_nonzero(a)
    if not is_safe(radius):
        return by_the_table("div", a, b)
    return _recorded("div", (a, b), mid, radius, (1 / b.mid, -mid / b.mid) if run.whole else ())


def negative(x: Any) -> Any:
    if isinstance(x := traced(x), Number):
        return -x
    term_at = partial(term_of_cell, "neg", [x.ids.copy()], x.shape)
    noise = -noise_in(x) if run.whole else None
    return new_array(-x.mid, x.radius.copy(), term_at, noise, (+x.mass, +x.count))


def absolute(x: Any) -> Any:
    if isinstance(x := traced(x), Number):
        return abs(x)
    mid = np.abs(x.mid)
    return _recorded(
        "abs", (x,), mid, x.radius.copy(), [np.sign(x.mid) * (mid > REACH * x.radius)] if run.whole else ()
    )


def function(name: str, x: Any, *more: Any) -> Any:
    """A library function, by its name in the table of primitives."""
    x = traced(x)
    if more:
        args: list[Any] = [x, *map(traced, more)]
        are_numbers = all(isinstance(each, Number) for each in args)
        return (number.by_the_table if are_numbers else by_the_table)(name, *args)
    if isinstance(x, Number):
        return number_functions.function(name, x)
    has_exact = has_zero(x.radius)
    if not has_zero(number_functions.is_straight(name, x)) and (name == "exp" or not has_exact):
        mid = TABLE[name].value(x.mid)
        radius, slope = number_functions.error_of(name, np, x, mid)
        return _recorded(name, (x,), mid, radius * _is_nonzero(x) if has_exact else radius, (slope,))
    if name != "sqrt":
        return by_the_table(name, x)
    # Only the terms can tell that a sum of squares is never negative.
    near_zero = np.asarray((x.mid < REACH * x.radius) & (x.radius > 0))
    roots = by_the_table(name, where(near_zero, 1, x) if near_zero.any() else x)
    return _patched(roots, near_zero, lambda each: number_functions.function(name, each), x)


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
            return number_functions.whole_power(base, int(exponent.mid))
    if isinstance(exponent, TracedArray) and not exponent.radius.any() and not (exponent.mid % 1).any():
        shape = np.broadcast_shapes(np.shape(base.mid), exponent.shape)
        return _patched(traced(np.zeros(shape)), np.ones(shape, bool), operator.pow, base, exponent)
    return by_the_table("pow", base, exponent)


def where(mask: Any, yes: Any, no: Any) -> Any:
    run.work += 10 + np.size(mask) // 50
    return from_planes([np.where(mask, *pair) for pair in zip(planes_of(yes), planes_of(no), strict=True)])


def _are_close(a: Traced, b: Traced) -> Bools:
    doubt = MARGIN * (a.radius + b.radius)
    is_sure_nan = (np.isnan(a.mid) | np.isnan(b.mid)) & (doubt < np.inf)
    return np.asarray(~(np.abs(a.mid - b.mid) > doubt) & (doubt != 0) & ~is_sure_nan)


def extreme(name: str, a: Any, b: Any) -> Any:
    a, b = traced(a), traced(b)
    if type(a) is Number and type(b) is Number:
        return b if math.isnan(b.mid) else number_functions.extreme(name, a, b)
    result = where(np.isnan(a.mid) | (a.mid >= b.mid if name == "max" else a.mid <= b.mid), a, b)
    return _patched(result, _are_close(a, b), lambda *pair: number_functions.extreme(name, *pair), a, b)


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
