"""One operation on cells, by the table of primitives, with what programs add to it: infinities and faults."""

from collections.abc import Sequence
from functools import cache, reduce
from typing import Any

import numpy as np

from judge.numerics.bound import Bound
from judge.numerics.floats import Floats, Shape
from judge.numerics.primitives import TABLE
from judge.numerics.whole_bound import _DEVIATES as DEVIATES
from judge.numerics.whole_bound import _MEDIAN_FACTOR as MEDIAN_FACTOR
from judge.tracing.state import run

_POOL = 1 << 20
# An error of this share of a step's values is past all use.
_GROWN = 1e-3


def applied(name: str, args: Sequence[Bound]) -> tuple[Floats, Floats]:
    """The value and the radius. The radius is infinite where a sound program may fail."""
    bound = TABLE[name].bound(run.float_type, *args)
    if bound.radius.max(initial=0) < run.safe_radius:
        return bound.mid, bound.radius
    mid = TABLE[name].value(*(each.mid for each in args))
    return mid, beyond_the_reals(mid, bound.radius, args)


def beyond_the_reals(mid: Floats, radius: Floats, args: Sequence[Bound]) -> Floats:
    """An infinity that is meant, as a mask or as log(0), gives every program the same result."""
    is_bounded = reduce(np.logical_and, [np.isfinite(each.radius) for each in args])
    has_infinity = reduce(np.logical_or, [~np.isfinite(each.mid) for each in args])
    has_zero = reduce(np.logical_or, [each.zero for each in args])
    is_meant = is_bounded & (has_infinity | (has_zero & ~np.isfinite(mid)))
    is_lost = ~is_meant & ~(np.abs(mid) + radius <= run.float_type.largest)
    is_wide = reduce(np.logical_or, [each.radius > np.maximum(np.abs(each.mid), 1) for each in args])
    if (is_lost & is_bounded & ~is_wide).any():
        run.want_sharp(max(each.radius.max(initial=0, where=np.isfinite(each.radius)) for each in args), 1)
        run.fault_place = run.fault_place or run.place()
    return np.where(is_meant, 0, np.where(is_lost, np.inf, radius))


@cache
def _pool() -> Floats:
    raw = np.random.PCG64(0).random_raw(_POOL // 2).view(np.int32)
    return np.asarray(np.tan(raw * (np.pi / 2**32)))


def deviates(shape: Shape = ()) -> Floats:
    """Cauchy deviates for fresh errors, as in `whole_bound`. Drawing new ones would take most of the time."""
    count = DEVIATES * int(np.prod(shape)) if shape else DEVIATES
    run.drawn = start = (run.drawn + count + 1) % _POOL
    pool = _pool()
    found = pool[start : start + count] if start + count <= _POOL else np.resize(np.roll(pool, -start), count)
    return found.reshape(*shape, DEVIATES) if shape else found


def carried_noise(radius: Floats, parts: Sequence[tuple[Any, Floats, Floats]]) -> Floats:
    """From each argument's slope, radius and noise. What the slopes do not explain is a fresh error."""
    fresh, noise = finite(radius), np.zeros(())
    for slope, its_radius, its_noise in parts:
        if its_radius.any():
            slope = finite(slope)
            fresh = fresh - np.abs(slope) * finite(its_radius)
            noise = noise + slope[..., None] * its_noise
    return with_fresh(noise, fresh, radius)


def with_fresh(noise: Floats, fresh: Floats, radius: Floats) -> Floats:
    noise = noise + np.maximum(fresh, 0)[..., None] * deviates(radius.shape)
    is_quiet = ~((radius > 0) & (radius < np.inf))
    if is_quiet.any():
        noise[is_quiet] = 0
    return noise


def tightened(mid: Floats, radius: Floats, noise: Floats) -> Floats:
    median = np.partition(np.abs(noise), DEVIATES // 2)[..., DEVIATES // 2]
    radius = np.where(median > 0, np.fmin(radius, MEDIAN_FACTOR * median), radius)
    note_growth(radius.max(initial=0), np.abs(mid).max(initial=0))
    return radius


def note_growth(radius: float, size: float) -> None:
    if radius > _GROWN and radius > _GROWN * size and not run.report.grew_at and not run.fault_place:
        run.report.grew_at = run.place()


def finite(values: Any) -> Floats:
    return np.where(np.isfinite(values), values, 0.0)
