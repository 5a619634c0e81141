"""Functions that sum along axes, and the moments."""

from collections.abc import Callable
from functools import partial
from itertools import accumulate
from typing import Any

import numpy as np

Axis = int | tuple[int, ...] | None
# Welford's method divides by every count, so it rounds even where two passes would be exact.
WELFORDS_ROUNDINGS = 3


def count_nonzero(xp: Any, a: Any, axis: Axis = None, *, keepdims: bool = False) -> Any:
    return xp.not_equal(a, 0).sum(axis, keepdims=keepdims)


def any_(xp: Any, a: Any, axis: Axis = None, *, keepdims: bool = False) -> Any:
    return xp.count_nonzero(a, axis, keepdims=keepdims) > 0


def all_(xp: Any, a: Any, axis: Axis = None, *, keepdims: bool = False) -> Any:
    return xp.equal(a, 0).sum(axis, keepdims=keepdims) == 0


def _count(a: Any, axis: Axis, keepdims: bool, where: Any) -> Any:
    """Of the cells that go into each result."""
    shape = np.shape(a)
    if where is True:
        return int(np.prod(shape if axis is None else np.take(shape, axis)))
    return np.broadcast_to(where, shape).sum(axis, keepdims=keepdims)


def mean(xp: Any, a: Any, axis: Axis = None, *, keepdims: bool = False, where: Any = True) -> Any:
    a = xp.asarray(a)
    return xp.divide(xp.sum(a, axis, keepdims=keepdims, where=where), _count(a, axis, keepdims, where))


def var(
    xp: Any, a: Any, axis: Axis = None, *, ddof: Any = 0, keepdims: bool = False, where: Any = True
) -> Any:
    a = xp.asarray(a)
    centre = xp.mean(a, axis, keepdims=True, where=where)
    squares = abs((a - centre) * (xp.with_roundings(a, WELFORDS_ROUNDINGS) - centre))
    freedom = xp.maximum(xp.subtract(_count(a, axis, keepdims, where), ddof), 0)
    return xp.divide(xp.sum(squares, axis, keepdims=keepdims, where=where), freedom)


def std(
    xp: Any, a: Any, axis: Axis = None, *, ddof: Any = 0, keepdims: bool = False, where: Any = True
) -> Any:
    return xp.sqrt(xp.var(a, axis, ddof=ddof, keepdims=keepdims, where=where))


def ptp(xp: Any, a: Any, axis: Axis = None, *, keepdims: bool = False) -> Any:
    return xp.max(a, axis, keepdims=keepdims) - xp.min(a, axis, keepdims=keepdims)


def average(xp: Any, a: Any, axis: Any = None, weights: Any = None, *, keepdims: bool = False) -> Any:
    if weights is None:
        return xp.mean(a, axis, keepdims=keepdims)
    a, weights = xp.asarray(a), xp.asarray(weights)
    if weights.shape != a.shape:
        weights = xp.broadcast_to(weights[(None,) * (a.ndim - 1)].swapaxes(-1, axis), a.shape)
    return xp.sum(a * weights, axis, keepdims=keepdims) / xp.sum(weights, axis, keepdims=keepdims)


def trace(xp: Any, a: Any, offset: int = 0, axis1: int = 0, axis2: int = 1) -> Any:
    return xp.sum(xp.diagonal(a, offset, axis1, axis2), -1)


def cumprod(xp: Any, a: Any, axis: int | None = None) -> Any:
    slices = xp.ravel(a) if axis is None else xp.moveaxis(a, axis, 0)
    return xp.stack(list(accumulate(slices, xp.multiply)), axis or 0)


def diff(xp: Any, a: Any, n: int = 1, axis: int = -1, prepend: Any = None, append: Any = None) -> Any:
    rows = xp.moveaxis(a, axis, -1)

    def edge(part: Any) -> Any:
        return xp.moveaxis(part, axis, -1) if xp.ndim(part) else xp.broadcast_to(part, (*rows.shape[:-1], 1))

    if n and prepend is not None:
        rows = xp.concatenate([edge(prepend), rows], -1)
    if n and append is not None:
        rows = xp.concatenate([rows, edge(append)], -1)
    for _ in range(n):
        rows = rows[..., 1:] - rows[..., :-1]
    return xp.moveaxis(rows, -1, axis)


def trapezoid(xp: Any, y: Any, x: Any = None, dx: Any = 1, axis: int = -1) -> Any:
    rows = xp.moveaxis(y, axis, -1)
    widths = dx if x is None else xp.diff(xp.moveaxis(x, axis, -1) if xp.ndim(x) > 1 else x)
    return xp.sum(widths * (rows[..., 1:] + rows[..., :-1]) / 2, -1)


def cov(xp: Any, m: Any, y: Any = None, rowvar: bool = True, bias: bool = False, ddof: Any = None) -> Any:
    parts = [xp.asarray(each) for each in (m, y) if each is not None]
    rows = xp.vstack([each if rowvar or len(each) == 1 else each.T for each in parts])
    rows = rows - xp.mean(rows, 1, keepdims=True)
    lost = int(not bias) if ddof is None else ddof
    return xp.squeeze(xp.divide(rows @ rows.T, max(rows.shape[1] - lost, 0)))


def corrcoef(xp: Any, x: Any, y: Any = None, rowvar: bool = True) -> Any:
    covariances = xp.cov(x, y, rowvar)
    if not xp.ndim(covariances):
        return xp.divide(covariances, covariances)
    spreads = xp.sqrt(xp.diagonal(covariances))
    return xp.clip(covariances / spreads / spreads[:, None], -1, 1)


def _skipping_nan(name: str, xp: Any, a: Any, *args: Any, **options: Any) -> Any:
    is_number = ~xp.isnan(a)
    result = getattr(xp, name)(a, *args, where=is_number, **options)
    has_numbers = is_number.any(*args[:1] or [options.get("axis")], keepdims=options.get("keepdims", False))
    return (
        xp.where(has_numbers, result, np.nan) if name in ("max", "min") and not has_numbers.all() else result
    )


def without_nan() -> dict[str, Callable[..., Any]]:
    names = ("sum", "prod", "mean", "var", "std", "max", "min")
    return {f"nan{name}": partial(_skipping_nan, name) for name in names}
