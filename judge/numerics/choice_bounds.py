"""Error bounds for operations that choose: movements, comparisons, branches, maxima, sorts and roundings.

A choice that rounding error could turn either way leaves its result unbounded. A truth value in doubt has
radius 1 instead, so that `where` can still bound a choice between two values that nearly agree.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from judge.numerics.bound import REACH, Bound, Terms
from judge.numerics.floats import Bools, Floats
from judge.numerics.precisions import FloatType

# A choice is trusted when it holds with the radii doubled, as for the accepted range, around `mid`,
# which is itself up to one radius off.
MARGIN = 3.001


def _terms_through(pick: Callable[..., Any], *args: Bound) -> Terms | None:
    """A sum that is only moved or masked can still join a later one in any order."""
    if not any(a.summed for a in args):
        return None
    return Terms(*map(pick, *(a.terms for a in args)))


def move(movement: Callable[..., Floats], _: FloatType, *args: Bound) -> Bound:
    mid, radius = movement(*(a.mid for a in args)), movement(*(a.radius for a in args))
    return Bound(mid, radius, all(a.as_read for a in args), _terms_through(movement, *args))


def compare(test: Callable[[Floats, Floats], Any], float_type: FloatType, a: Bound, b: Bound) -> Bound:
    doubt = a.radius + b.radius
    sure = (doubt == 0) | (np.abs(a.mid - b.mid) > MARGIN * doubt)
    if a.as_read and b.as_read:
        sure = sure | (a.mid == b.mid) | (float_type.store(a.mid) != float_type.store(b.mid))
    return Bound(np.where(test(a.mid, b.mid), 1.0, 0.0), np.where(np.isinf(doubt), np.inf, ~sure))


def where(_: FloatType, condition: Bound, yes: Bound, no: Bound) -> Bound:
    taken = condition.mid != 0
    mid, radius = np.where(taken, yes.mid, no.mid), np.where(taken, yes.radius, no.radius)
    if condition.exact.all():
        summed = _terms_through(partial(np.where, np.broadcast_to(taken, mid.shape)), yes, no)
        return Bound(mid, radius, yes.as_read and no.as_read, summed)
    gap, doubt = np.abs(yes.mid - no.mid), yes.radius + no.radius
    if yes.is_truth and no.is_truth:
        either = np.where(np.isinf(doubt), np.inf, gap + doubt > 0)
    else:
        either = np.where(gap <= 2 * MARGIN * doubt, gap + REACH * doubt, np.inf)
    return Bound(mid, np.where(condition.exact, radius, np.where(np.isinf(condition.radius), np.inf, either)))


def larger(_: FloatType, a: Bound, b: Bound) -> Bound:
    lead, doubt = a.mid - b.mid, REACH * (a.radius + b.radius)
    radius = np.maximum(np.where(lead < -doubt, 0, a.radius), np.where(lead > doubt, 0, b.radius))
    return Bound(np.maximum(a.mid, b.mid), radius, a.as_read and b.as_read)


def largest(_: FloatType, a: Bound, mask: Bound) -> Bound:
    allowed = mask.mid != 0
    floor = np.where(allowed, a.low, -np.inf).max(-1, keepdims=True)
    contends = allowed & (a.high >= floor)
    radius = np.where(mask.exact.all(-1), np.where(contends, a.radius, 0).max(-1), np.inf)
    mid = np.where(allowed, a.mid, -np.inf).max(-1)
    return Bound(mid, radius, a.as_read)


def _ranked(float_type: FloatType, a: Bound) -> tuple[Any, Bound, Bools]:
    """Return the stable order, the sorted values, and the places that every program fills alike."""
    order = np.argsort(a.mid, axis=-1, kind="stable")
    mid, radius = np.take_along_axis(a.mid, order, -1), np.take_along_axis(a.radius, order, -1)
    doubt = MARGIN * radius
    if a.as_read:
        merged = (np.diff(mid) != 0) & (np.diff(float_type.store(mid)) == 0)
        doubt = np.where(merged.any(-1, keepdims=True) | np.isinf(doubt), doubt, 0)

    def clear_of_earlier(mid: Floats, doubt: Floats) -> Bools:
        def highest_before(tops: Floats) -> Floats:
            shifted = np.concatenate([np.full((*tops.shape[:-1], 1), -np.inf), tops[..., :-1]], -1)
            return np.maximum.accumulate(shifted, -1)

        # Two exact values may tie: the rule for ties orders them.
        rivals = np.where(
            doubt == 0,
            highest_before(np.where(doubt == 0, -np.inf, mid + doubt)),
            highest_before(mid + doubt),
        )
        return np.asarray(rivals < mid - doubt)

    sure = clear_of_earlier(mid, doubt) & clear_of_earlier(-mid[..., ::-1], doubt[..., ::-1])[..., ::-1]
    return order, Bound(mid, radius), sure


def argsort(float_type: FloatType, a: Bound) -> Bound:
    order, _, sure = _ranked(float_type, a)
    return Bound(order.astype(np.float64), np.where(sure, 0, np.inf), as_read=True)


def sort(float_type: FloatType, a: Bound) -> Bound:
    _, ranked, sure = _ranked(float_type, a)
    # Whichever value takes a place, the k-th smallest moves no further than the largest error.
    widest = ranked.radius.max(-1, keepdims=True, initial=0)
    return Bound(ranked.mid, np.where(sure, ranked.radius, widest), a.as_read)


def taken(rows: Floats, indices: Floats, outside: float = np.nan) -> Floats:
    inside = (indices >= -rows.shape[-1]) & (indices < rows.shape[-1])
    return np.where(
        inside, np.take_along_axis(rows, np.where(inside, indices, 0).astype(np.intp), -1), outside
    )


def take(_: FloatType, a: Bound, indices: Bound) -> Bound:
    places = np.where(indices.exact, indices.mid, np.nan)
    return Bound(taken(a.mid, places, 0), taken(a.radius, places, np.inf), a.as_read)


def half_away(x: Floats) -> Floats:
    whole = np.trunc(x)
    return np.asarray(whole + np.where(np.abs(x - whole) >= 0.5, np.sign(x), 0))


def to_integer(
    rounding: Callable[[Floats], Any], float_type: FloatType, a: Bound, *, to_nearest: bool
) -> Bound:
    doubt = MARGIN * a.radius
    if to_nearest:
        # floor(x + 0.5) rounds once more.
        size = np.abs(a.mid) + 0.5
        doubt = doubt + np.where(
            float_type.holds(size, np.minimum(a.step, 0.5)), 0, 2 * float_type.unit * size
        )
    # Step outward, since these two sums round as well.
    low, high = (np.nextafter(a.mid + side * doubt, side * np.inf) for side in (-1, 1))
    sure = (doubt == 0) | (rounding(low) == rounding(high))
    return Bound(rounding(a.mid), np.where(sure, 0, np.inf))


def quotient(float_type: FloatType, a: Bound, b: Bound) -> Bound:
    """Floor division of integers, which programs do without rounding."""
    sure = a.exact & b.exact & (b.mid != 0) & (np.abs(a.mid) < 2.0**float_type.bits)
    return Bound(np.floor_divide(a.mid, b.mid), np.where(sure, 0, np.inf))
