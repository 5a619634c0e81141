"""What mutants call. Each function takes a float, a list, numpy's array or a formula's."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from fractions import Fraction
from functools import wraps
from itertools import islice
from typing import Any

import numpy as np

from judge.numerics.array import Array
from judge.numerics.bound import Bound
from judge.numerics.precisions import FLOAT32
from judge.numerics.primitives import NEG


def _stored_bound(_: object, x: Bound) -> Bound:
    mid = FLOAT32.store(x.mid)
    return Bound(mid, np.maximum(FLOAT32.store(x.high) - mid, mid - FLOAT32.store(x.low)))


# No formula can say "round to float32". A mutant's true value is never asked for.
_STORED = replace(
    NEG, name="float32", value=FLOAT32.store, bound=_stored_bound, exact=lambda _, x: x, scaled=None,
    derivative=None, kind="real", folds=None, copies=False,
    never_negative=lambda args: args[0].never_negative,
)  # fmt: skip


def _cell_by_cell(function: Callable[..., Any]) -> Callable[..., Any]:
    """Lists keep their shape, a float stays Python's own, and what is no number stays as it is."""

    @wraps(function)
    def apply(x: Any, *more: Any) -> Any:
        if type(x) is float:
            return float(function(x, *more))
        if type(x) in (list, tuple):
            return type(x)(apply(each, *more) for each in x)
        return function(x, *more) if isinstance(x, Array | np.ndarray | np.floating) else x

    return apply


def where(condition: Any, yes: Any, no: Any) -> Any:
    if isinstance(condition, bool | np.bool_):
        return yes if condition else no
    return np.where(condition, yes, no)


def _whole(x: Any) -> Any:
    return round(x, 0) if isinstance(x, float) else np.rint(x)


@_cell_by_cell
def float32(x: Any) -> Any:
    return Array(_STORED(x.node)) if isinstance(x, Array) else np.float32(x).astype(float)


@_cell_by_cell
def rounded(x: Any, decimals: int) -> Any:
    return _whole(x * 10**decimals) / 10**decimals


@_cell_by_cell
def truncated(x: Any, decimals: int = 0) -> Any:
    return np.trunc(x * 10**decimals) / 10**decimals


@_cell_by_cell
def snapped(x: Any, within: float) -> Any:
    return where(abs(x - _whole(x)) < within, _whole(x), x)


@_cell_by_cell
def at_least(x: Any, least: float) -> Any:
    return max(x, least) if isinstance(x, float) else np.maximum(x, least)


@_cell_by_cell
def clamped(x: Any, most: float) -> Any:
    return -at_least(-at_least(x, -most), -most)


@_cell_by_cell
def flushed(x: Any, below: float) -> Any:
    return where(abs(x) < below, 0.0, x)


def nudged(x: Any, share: float) -> Any:
    return x + x * (Fraction(share) if isinstance(x, Fraction) else share)


def wrapped(x: Any, most: int) -> Any:
    """As an integer type with that largest value overflows."""
    return (x + most + 1) % (2 * most + 2) - most - 1


def first(items: Iterable[Any], count: int) -> Iterable[Any]:
    return islice(items, count)


def cut(x: Any, count: int, axis: int | None = None) -> Any:
    """Zeros from that place on. A negative count is from the end."""
    length = x.size if axis is None else x.shape[axis]
    kept = np.arange(length) < (count if count >= 0 else length + count)
    shape = x.shape if axis is None else (-1, *[1] * (x.ndim - 1 - axis % x.ndim))
    return np.where(kept.reshape(shape), x, 0)


def last_wins(choose: Callable[[Any], Any], x: Any, axis: int | None) -> Any:
    """For a function that gives indices, and gives the first of equal values."""
    x = x if isinstance(x, Array) else np.asarray(x)
    x = x.ravel() if axis is None else x
    axis = (axis or 0) % x.ndim
    found, last = choose(x[(*[slice(None)] * axis, slice(None, None, -1))]), x.shape[axis] - 1
    return found._replace(indices=last - found.indices) if hasattr(found, "indices") else last - found


def half_away(x: Any) -> Any:
    whole = np.floor(abs(x) + 0.5)
    return int(whole if x > 0 else -whole) if isinstance(x, float) else np.where(x < 0, -whole, whole)
