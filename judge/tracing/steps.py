"""One operation on cells, by the table of primitives, with what programs add to it: infinities and faults."""

from collections.abc import Iterable, Sequence
from functools import cache, reduce
from math import prod
from typing import Any, Protocol

import numpy as np

from judge.numerics.bound import Bound
from judge.numerics.floats import Floats, Shape
from judge.numerics.primitives import TABLE
from judge.numerics.whole_bound import DEVIATES, MEDIAN_FACTOR
from judge.tracing.state import run

_POOL = 1 << 20
# An error of this share of a step's values is past all use.
_GROWN = 1e-3


class Estimate(Protocol):
    """A traced number or array."""

    mid: Any
    radius: Any


def largest(values: Floats) -> float:
    """On a small array, `max` takes five times as long."""
    return values.item(values.argmax()) if values.size else 0.0


def is_safe(radius: Floats) -> bool:
    return largest(radius) < run.safe_radius


def has_zero(values: Any) -> bool:
    return bool(np.count_nonzero(values) < values.size if type(values) is np.ndarray else not values)


def bound_of(x: Estimate) -> Bound:
    # The table gives true slopes only for what carries noise.
    return Bound(np.asarray(x.mid), np.asarray(x.radius), noise=np.zeros(()) if run.whole else None)


def applied(name: str, args: Sequence[Bound]) -> tuple[Floats, Floats]:
    """The value and the radius. The radius is infinite where a sound program may fail."""
    bound = TABLE[name].bound(run.float_type, *args)
    if is_safe(np.asarray(bound.radius)):
        return bound.mid, bound.radius
    mid = TABLE[name].value(*(each.mid for each in args))
    return mid, beyond_the_reals(mid, bound.radius, args)


def beyond_the_reals(mid: Floats, radius: Floats, args: Sequence[Bound]) -> Floats:
    """An infinity that is meant, as a mask or as log(0), gives every program the same result."""
    is_bounded = reduce(np.logical_and, [np.isfinite(each.radius) for each in args])
    has_infinity = reduce(np.logical_or, [~np.isfinite(each.mid) for each in args])
    meets_zero = reduce(np.logical_or, [each.zero for each in args])
    is_meant = is_bounded & (has_infinity | (meets_zero & ~np.isfinite(mid)))
    is_lost = ~is_meant & ~(np.abs(mid) + radius <= run.float_type.largest)
    is_wide = reduce(np.logical_or, [each.radius > np.maximum(np.abs(each.mid), 1) for each in args])
    if (is_lost & is_bounded & ~is_wide).any():
        run.want_sharp(max(each.radius.max(initial=0, where=np.isfinite(each.radius)) for each in args), 1)
        if run.report.grew_at or any(map(_was_tested, args)):
            run.lose_track("its error grows past all bounds")
        else:
            run.fault_place = run.fault_place or run.place()
    return np.where(is_meant, 0, np.where(is_lost, np.inf, radius))


def _was_tested(x: Bound) -> bool:
    """A program that has just compared a divisor with its limit does not crash on it."""
    return np.size(x.mid) == 1 and (abs(x.mid.item()), x.radius.item()) in run.tested


@cache
def _pool() -> Floats:
    raw = np.random.PCG64(0).random_raw(_POOL // 2).view(np.int32)
    return np.asarray(np.tan(raw * (np.pi / 2**32)))


def deviates(shape: Shape = ()) -> Floats:
    """Cauchy deviates for fresh errors, as in `whole_bound`. Drawing new ones would take most of the time."""
    count = DEVIATES * prod(shape)
    run.drawn = start = (run.drawn + count + 1) % _POOL
    pool = _pool()
    found = pool[start : start + count] if start + count <= _POOL else np.resize(np.roll(pool, -start), count)
    return found.reshape(*shape, DEVIATES) if shape else found


def carried_noise(radius: Floats, parts: Iterable[tuple[Any, Any, Floats]]) -> Floats:
    """From each argument's slope, radius and noise. What the slopes do not explain is a fresh error."""
    fresh, carried = radius, []
    for slope, its_radius, its_noise in parts:
        if type(slope) is int and slope == 1:
            fresh = fresh - its_radius
            carried.append(its_noise)
        else:
            fresh = fresh - abs(slope) * its_radius
            carried.append(its_noise * (slope[..., None] if type(slope) is np.ndarray else slope))
    return with_fresh(carried, fresh, radius)


def with_fresh(carried: Iterable[Floats], fresh: Floats, radius: Floats) -> Floats:
    noise = np.fmax(fresh, 0.0)[..., None] * deviates(radius.shape)
    for each in carried:
        noise += each
    if has_zero(radius) or not is_safe(radius):
        noise[~((radius > 0) & (radius < np.inf))] = 0
    return noise


def tightened(mid: Floats, radius: Floats, noise: Floats) -> Floats:
    sizes = np.abs(noise)
    sizes.sort()
    estimate = MEDIAN_FACTOR * sizes[..., DEVIATES // 2]
    tight = np.fmin(radius, estimate)
    radius = np.asarray(np.where(estimate > 0, tight, radius) if has_zero(estimate) else tight)
    if (widest := largest(radius)) > _GROWN:
        note_growth(widest, largest(np.abs(mid)))
    return radius


def note_growth(radius: float, size: float) -> None:
    if radius > _GROWN and radius > _GROWN * size and not run.report.grew_at and not run.fault_place:
        run.report.grew_at = run.place()


def finite(values: Any) -> Floats:
    return np.where(np.isfinite(values), values, 0.0)
