"""Error bounds for operations that choose: comparisons, branches, maxima, sorts and roundings.

A choice that rounding error could turn either way leaves its result unbounded. A truth value in doubt has
radius 1 instead, so that `where` can still bound a choice between two values that nearly agree.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from judge.numerics.bound import REACH, Bound
from judge.numerics.floats import Bools, Floats, FloatType

# A choice is trusted when it holds with the radii doubled, as for the accepted range, around `mid`,
# which is itself up to one radius off.
MARGIN = 3.001


def compare(float_type: FloatType, test: Callable[[Floats, Floats], Any], a: Bound, b: Bound) -> Bound:
    doubt = a.radius + b.radius
    sure = (doubt == 0) | (np.abs(a.mid - b.mid) > MARGIN * doubt)
    if a.as_read and b.as_read:
        sure = sure | (a.mid == b.mid) | (float_type.store(a.mid) != float_type.store(b.mid))
    return Bound(np.where(test(a.mid, b.mid), 1.0, 0.0), np.where(np.isinf(doubt), np.inf, ~sure))


def where(condition: Bound, yes: Bound, no: Bound, gives_truth: bool) -> Bound:
    taken = condition.mid != 0
    mid, radius = np.where(taken, yes.mid, no.mid), np.where(taken, yes.radius, no.radius)
    if condition.exact.all():
        return Bound(mid, radius, yes.as_read and no.as_read)
    gap, doubt = np.abs(yes.mid - no.mid), yes.radius + no.radius
    if gives_truth:
        either = np.where(np.isinf(doubt), np.inf, gap + doubt > 0)
    else:
        either = np.where(gap <= 2 * MARGIN * doubt, gap + REACH * doubt, np.inf)
    return Bound(mid, np.where(condition.exact, radius, np.where(np.isinf(condition.radius), np.inf, either)))


def larger(a: Bound, b: Bound) -> Bound:
    lead, doubt = a.mid - b.mid, REACH * (a.radius + b.radius)
    radius = np.maximum(np.where(lead < -doubt, 0, a.radius), np.where(lead > doubt, 0, b.radius))
    return Bound(np.maximum(a.mid, b.mid), radius, a.as_read and b.as_read)


def largest(a: Bound, mask: Bound) -> Bound:
    allowed = mask.mid != 0
    floor = np.where(allowed, a.mid - REACH * a.radius, -np.inf).max(-1, keepdims=True)
    contends = allowed & (a.mid + REACH * a.radius >= floor)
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


def take(a: Bound, indices: Bound) -> Bound:
    length = a.mid.shape[-1]
    sure = indices.exact & (indices.mid >= -length) & (indices.mid < length)
    places = np.where(sure, indices.mid, 0).astype(np.intp)
    radius = np.where(sure, np.take_along_axis(a.radius, places, -1), np.inf)
    return Bound(np.take_along_axis(a.mid, places, -1), radius, a.as_read)


def _half_away(x: Floats) -> Floats:
    whole = np.trunc(x)
    return np.asarray(whole + np.where(np.abs(x - whole) >= 0.5, np.sign(x), 0))


_ROUNDINGS: dict[str | None, Callable[[Floats], Floats]] = {
    None: np.floor,
    "toward zero": np.trunc,
    "even": np.rint,
    "away": _half_away,
}


def to_integer(float_type: FloatType, a: Bound, rule: str | None) -> Bound:
    rounding, doubt = _ROUNDINGS[rule], MARGIN * a.radius
    if rule in ("even", "away"):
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
