"""Functions that rest on the order of values."""

from math import prod
from typing import Any

import numpy as np

from judge.compositions.reductions import Axis
from judge.errors import AuthorError


def _quantile(xp: Any, a: Any, q: Any, axis: Axis, keepdims: bool, *, skips_nan: bool) -> Any:
    if xp.ndim(q):
        parts = [_quantile(xp, a, each, axis, keepdims, skips_nan=skips_nan) for each in xp.asarray(q)]
        return xp.stack(parts)
    if not 0 <= q <= 1:
        raise AuthorError("a quantile lies between 0 and 1")
    a = xp.asarray(a)
    axes = range(a.ndim) if axis is None else [range(a.ndim)[each] for each in np.atleast_1d(axis)]
    kept = [size for at, size in enumerate(a.shape) if at not in axes]
    rows = xp.reshape(xp.moveaxis(a, axes, range(-len(axes), 0)), (prod(kept), -1))
    counts = (~xp.isnan(rows)).sum(-1, keepdims=True)  # a nan is sorted to the end
    ordered, last = xp.sort(rows), np.maximum(counts - 1, 0)
    place = xp.multiply(q, last)
    below = np.asarray(xp.estimate(place), int)  # the result is continuous, so this is no choice
    low, high = (xp.take_along_axis(ordered, np.minimum(below + step, last), -1) for step in (0, 1))
    result = low + (high - low) * (place - below)
    if not skips_nan and (counts < rows.shape[-1]).any():
        result = xp.where(counts < rows.shape[-1], np.nan, result)
    return xp.reshape(
        result, [1 if at in axes else size for at, size in enumerate(a.shape)] if keepdims else kept
    )


def quantile(xp: Any, a: Any, q: Any, axis: Axis = None, *, keepdims: bool = False) -> Any:
    return _quantile(xp, a, q, axis, keepdims, skips_nan=False)


def nanquantile(xp: Any, a: Any, q: Any, axis: Axis = None, *, keepdims: bool = False) -> Any:
    return _quantile(xp, a, q, axis, keepdims, skips_nan=True)


def percentile(xp: Any, a: Any, q: Any, axis: Axis = None, *, keepdims: bool = False) -> Any:
    return xp.quantile(a, xp.divide(q, 100), axis, keepdims=keepdims)


def nanpercentile(xp: Any, a: Any, q: Any, axis: Axis = None, *, keepdims: bool = False) -> Any:
    return xp.nanquantile(a, xp.divide(q, 100), axis, keepdims=keepdims)


def median(xp: Any, a: Any, axis: Axis = None, *, keepdims: bool = False) -> Any:
    return xp.quantile(a, 0.5, axis, keepdims=keepdims)


def nanmedian(xp: Any, a: Any, axis: Axis = None, *, keepdims: bool = False) -> Any:
    return xp.nanquantile(a, 0.5, axis, keepdims=keepdims)


def interp(xp: Any, x: Any, knots: Any, fp: Any) -> Any:
    knots, fp = xp.asarray(knots), xp.asarray(fp)
    x = xp.asarray(xp.clip(x, knots[0], knots[-1]))
    if len(knots) == 1 or not (np.diff(xp.estimate(knots)) > 0).all():
        raise AuthorError("interp needs two knots or more, in rising order")
    # The result is continuous, so which piece serves is no choice.
    at = np.clip(np.searchsorted(xp.estimate(knots), xp.estimate(x), "right"), 1, len(knots) - 1)
    return fp[at - 1] + (x - knots[at - 1]) * (fp[at] - fp[at - 1]) / (knots[at] - knots[at - 1])
