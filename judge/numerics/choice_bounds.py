"""Error bounds for operations that choose: movements, comparisons, branches, maxima, sorts and roundings.

Where rounding error could turn a choice, the radius covers every outcome, and `choice` lists them.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np

from judge.numerics.bound import REACH, Bound, Choice, Terms
from judge.numerics.floats import Bools, Floats
from judge.numerics.precisions import FloatType
from judge.numerics.smooth_bounds import divide

# A choice is trusted when it holds with the radii doubled, as for the accepted range, around `mid`,
# which is itself up to one radius off.
MARGIN = 3.001
# More outcomes than anyone follows.
_MANY = 1000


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
    if a.twins is not None and b.twins is not None:
        sure = sure | (a.twins == b.twins)
    radius = np.where(np.isinf(doubt), np.inf, ~sure)
    return Bound(
        np.where(test(a.mid, b.mid), 1.0, 0.0), radius, choice=Choice(radius == 1, lambda *_: [0, 1])
    )


def branches_agree(yes: Bound, no: Bound) -> Any:
    doubt = yes.radius + no.radius
    is_close = np.abs(yes.mid - no.mid) <= 2 * MARGIN * doubt
    return doubt + np.abs(yes.mid - no.mid) == 0 if yes.is_truth else is_close & np.isfinite(doubt)


def where(_: FloatType, condition: Bound, yes: Bound, no: Bound) -> Bound:
    taken = condition.mid != 0
    mid, radius = np.where(taken, yes.mid, no.mid), np.where(taken, yes.radius, no.radius)
    if condition.exact.all():
        summed = _terms_through(partial(np.where, np.broadcast_to(taken, mid.shape)), yes, no)
        return Bound(mid, radius, yes.as_read and no.as_read, summed)
    either = np.abs(yes.mid - no.mid) + REACH * (yes.radius + no.radius)
    if yes.is_truth and no.is_truth:
        either = np.where(np.isinf(either), np.inf, either > 0)
    return Bound(mid, np.where(condition.exact, radius, np.where(np.isinf(condition.radius), np.inf, either)))


def where_slopes(condition: Bound, yes: Bound, no: Bound) -> tuple[Any, ...]:
    return 0, condition.exact & (condition.mid != 0), condition.zero


def larger_slopes(a: Bound, b: Bound) -> tuple[Bools, Bools]:
    """Where each is surely the larger."""
    lead, doubt = a.mid - b.mid, REACH * (a.radius + b.radius)
    return lead > doubt, lead < -doubt


def larger(_: FloatType, a: Bound, b: Bound) -> Bound:
    a_wins, b_wins = larger_slopes(a, b)
    radius = np.maximum(np.where(b_wins, 0, a.radius), np.where(a_wins, 0, b.radius))
    return Bound(np.maximum(a.mid, b.mid), radius, a.as_read and b.as_read)


def _contenders(a: Bound, mask: Bound) -> Bools:
    floor = np.where(mask.exact & ~mask.zero, a.low, -np.inf).max(-1, keepdims=True)
    return np.asarray(~mask.zero & (a.high >= floor))


def largest_slopes(a: Bound, mask: Bound) -> tuple[Any, ...]:
    contends = _contenders(a, mask)
    return contends & (contends.sum(-1, keepdims=True) == 1), 0


def largest(_: FloatType, a: Bound, mask: Bound) -> Bound:
    contends, mid = _contenders(a, mask), np.where(mask.mid != 0, a.mid, -np.inf).max(-1)
    radius = np.where(contends, a.radius, 0).max(-1)
    if not mask.exact.all():
        # Any contender may win, unless all may be masked.
        gap = np.where(contends, np.abs(a.mid - mid[..., None]), 0).max(-1)
        is_bounded = (mask.exact & ~mask.zero).any(-1) & np.isfinite(mask.radius).all(-1)
        radius = np.where(mask.exact.all(-1), radius, np.where(is_bounded, gap + REACH * radius, np.inf))
    return Bound(mid, radius, a.as_read and bool(mask.exact.all()))


def _ranked(float_type: FloatType, a: Bound) -> tuple[Any, Bound, Floats, Bools]:
    """The stable order, the sorted values and their doubt, and the places that all programs fill alike."""
    order = np.argsort(a.mid, axis=-1, kind="stable")
    mid, radius = np.take_along_axis(a.mid, order, -1), np.take_along_axis(a.radius, order, -1)
    twins = None if a.twins is None else np.take_along_axis(a.twins, order, -1)
    doubt = MARGIN * radius
    if a.as_read:
        merged = (np.diff(mid) != 0) & (np.diff(float_type.store(mid)) == 0)
        doubt = np.where(merged.any(-1, keepdims=True) | np.isinf(doubt), doubt, 0)

    def clear_of_earlier(mid: Floats, doubt: Floats, twins: Any) -> Bools:
        def highest_before(tops: Floats) -> Floats:
            shifted = np.concatenate([np.full((*tops.shape[:-1], 1), -np.inf), tops[..., :-1]], -1)
            return np.maximum.accumulate(shifted, -1)

        # Two exact values may tie, and so may twins: the rule for ties orders them.
        rivals = np.where(
            doubt == 0,
            highest_before(np.where(doubt == 0, -np.inf, mid + doubt)),
            highest_before(mid + doubt),
        )
        if twins is not None:
            starts = np.where(twins != np.roll(twins, 1, -1), np.arange(twins.shape[-1]), 0)
            rivals = np.take_along_axis(rivals, np.maximum.accumulate(starts, -1), -1)
        return np.asarray(rivals < mid - doubt)

    from_above = clear_of_earlier(
        -mid[..., ::-1], doubt[..., ::-1], None if twins is None else twins[..., ::-1]
    )
    return order, Bound(mid, radius), doubt, clear_of_earlier(mid, doubt, twins) & from_above[..., ::-1]


def argsort(float_type: FloatType, a: Bound) -> Bound:
    order, ranked, doubt, sure = _ranked(float_type, a)
    length, is_lost = order.shape[-1], np.isinf(doubt).any(-1, keepdims=True)

    def ways(cell: int, held: Mapping[int, float]) -> list[float]:
        """A value may take a place unless too many others are surely below it, or above."""
        row, place = divmod(cell, length)
        mid, reach, indices = (each.reshape(-1, length)[row] for each in (ranked.mid, doubt, order))
        below = np.searchsorted(np.sort(mid + reach), mid - reach)
        above = length - np.searchsorted(np.sort(mid - reach), mid + reach, "right")
        taken = {index for other, index in held.items() if other // length == row}
        return [
            each
            for each in indices[(below <= place) & (above < length - place)].tolist()
            if each not in taken
        ]

    radius = np.where(is_lost, np.inf, np.where(sure, 0, length - 1.0))
    return Bound(order.astype(np.float64), radius, choice=Choice(~sure & ~is_lost, ways))


def sort(float_type: FloatType, a: Bound) -> Bound:
    _, ranked, _, sure = _ranked(float_type, a)
    # Whichever value takes a place, the k-th smallest moves no further than the largest error.
    widest = ranked.radius.max(-1, keepdims=True, initial=0)
    return Bound(ranked.mid, np.where(sure, ranked.radius, widest), a.as_read)


def taken(rows: Floats, indices: Floats, outside: float = np.nan) -> Floats:
    inside = (indices >= -rows.shape[-1]) & (indices < rows.shape[-1])
    return np.where(
        inside, np.take_along_axis(rows, np.where(inside, indices, 0).astype(np.intp), -1), outside
    )


def take(_: FloatType, a: Bound, indices: Bound) -> Bound:
    mid, radius = taken(a.mid, indices.mid, 0), taken(a.radius, indices.mid, np.inf)
    if indices.exact.all():
        return Bound(mid, radius, a.as_read)
    any_cell = np.ptp(a.mid, -1, keepdims=True) + a.spread.max(-1, keepdims=True)
    return Bound(
        mid, np.where(indices.exact, radius, np.where(np.isinf(indices.radius + radius), np.inf, any_cell))
    )


def take_slopes(a: Bound, indices: Bound) -> tuple[Any, ...]:
    return indices.exact, np.where(indices.exact, indices.mid % a.mid.shape[-1], 0).astype(np.intp)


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
    low, high = (rounding(np.nextafter(a.mid + side * doubt, side * np.inf)) for side in (-1, 1))
    radius = np.where(doubt == 0, 0, high - low)

    def ways(cell: int, _: object) -> list[float]:
        return list(np.ravel(low)[cell] + np.arange(min(radius.flat[cell] + 1, _MANY)))

    return Bound(rounding(a.mid), radius, choice=Choice((radius > 0) & (radius < np.inf), ways))


def quotient(float_type: FloatType, a: Bound, b: Bound) -> Bound:
    """Floor division of integers, which programs do without rounding."""
    sure = a.exact & b.exact & (b.mid != 0) & (np.abs(a.mid) < 2.0**float_type.bits)
    return Bound(np.floor_divide(a.mid, b.mid), np.where(sure, 0, divide(float_type, a, b).spread + 1))
