"""numpy's sums, products, maxima and moments, on traced numbers."""

from functools import partial, reduce
from itertools import accumulate
from typing import Any

import numpy as np

from judge.tracing import along_axes
from judge.tracing import cell_by_cell as cells
from judge.tracing.along_axes import Axis, along, reduced
from judge.tracing.arrays import (
    FUNCTIONS,
    Function,
    TracedArray,
    as_array,
    lifted,
    stands_for,
)
from judge.tracing.numpy_cells import maximum, minimum
from judge.tracing.numpy_conversions import full
from judge.tracing.numpy_movements import concatenate, stack


def _reduction(rule: Function, neutral: Any, combine: Function) -> Function:
    def function(
        a: Any,
        axis: Axis = None,
        dtype: Any = None,
        keepdims: bool = False,
        initial: Any = None,
        where: Any = True,
    ) -> Any:
        a = a if where is True else cells.where(where, a, neutral)
        if initial is None:
            return reduced(rule, a, axis, keepdims)
        return combine(initial, reduced(rule, a, axis, keepdims)) if as_array(a).size else initial

    return function


def folded(combine: Function, rows: TracedArray) -> Any:
    return reduce(combine, FUNCTIONS["moveaxis"](rows, -1, 0))


def running(combine: Function, rows: TracedArray) -> Any:
    return stack(list(accumulate(FUNCTIONS["moveaxis"](rows, -1, 0), combine)), -1)


def _product(rows: TracedArray) -> Any:
    return folded(cells.multiply, rows) if rows.shape[-1] else along_axes.total(rows) + 1


total = _reduction(along_axes.total, 0, cells.add)
_max = _reduction(partial(along_axes.extreme, "max"), -np.inf, maximum)
_min = _reduction(partial(along_axes.extreme, "min"), np.inf, minimum)
FUNCTIONS |= {
    "sum": total, "prod": _reduction(_product, 1, cells.multiply),
    "max": _max, "amax": _max, "min": _min, "amin": _min,
    "ptp": lambda *args, **options: _max(*args, **options) - _min(*args, **options),
    "argmax": lambda a, axis=None, **more: reduced(partial(along_axes.winner, "max"), a, axis, **more),
    "argmin": lambda a, axis=None, **more: reduced(partial(along_axes.winner, "min"), a, axis, **more),
    "cumsum": lambda a, axis=None, dtype=None: along(along_axes.running_total, a, axis),
    "cumprod": lambda a, axis=None, dtype=None: along(partial(running, cells.multiply), a, axis),
    "trace": lambda a, *args, **options: total(as_array(a).diagonal(*args, **options), -1),
}  # fmt: skip


def _count(a: Any, axis: Axis, keepdims: bool, where: Any) -> Any:
    return np.broadcast_to(where, as_array(a).shape).sum(axis, keepdims=keepdims)


@stands_for("mean")
def mean(a: Any, axis: Axis = None, dtype: Any = None, keepdims: bool = False, where: Any = True) -> Any:
    a = as_array(a)
    sums = total(a, axis, keepdims=keepdims, where=where)
    return cells.divide(
        sums, a.size // max(sums.size, 1) if where is True else _count(a, axis, keepdims, where)
    )


@stands_for("var")
def variance(
    a: Any, axis: Axis = None, dtype: Any = None, ddof: Any = 0, keepdims: bool = False, where: Any = True
) -> Any:
    a = as_array(a)
    squares = total(
        (a - mean(a, axis, keepdims=True, where=where)) ** 2, axis, keepdims=keepdims, where=where
    )
    return cells.divide(squares, _count(a, axis, keepdims, where) - ddof)


def _without_nan(name: str, a: Any, *args: Any, **options: Any) -> Any:
    return FUNCTIONS[name](a, *args, where=~np.isnan(as_array(a).mid), **options)


FUNCTIONS["std"] = lambda *args, **options: cells.function("sqrt", variance(*args, **options))
FUNCTIONS |= {
    f"nan{name}": partial(_without_nan, name) for name in ("sum", "mean", "var", "std", "max", "min")
}


@stands_for("average")
def _average(a: Any, axis: Any = None, weights: Any = None, keepdims: bool = False) -> Any:
    if weights is None:
        return mean(a, axis, keepdims=keepdims)
    a, weights = as_array(a), as_array(weights)
    if weights.shape != a.shape:
        weights = weights[(None,) * (a.ndim - 1)].swapaxes(-1, axis)
    return total(a * weights, axis, keepdims=keepdims) / total(weights, axis, keepdims=keepdims)


@stands_for("diff")
def _diff(a: Any, n: int = 1, axis: int = -1, prepend: Any = None, append: Any = None) -> Any:
    a = as_array(a)
    edge = [1 if at == axis % a.ndim else size for at, size in enumerate(a.shape)]
    parts = [each for each in (prepend, a, append) if each is not None]
    a = concatenate([each if as_array(each).ndim else full(edge, each) for each in parts], axis)
    for _ in range(n):
        a = along(lambda rows: rows[..., 1:] - rows[..., :-1], a, axis)
    return a


def at_places(combine: Function, a: TracedArray, index: Any, values: Any) -> None:
    """`ufunc.at`, in rounds that each meet a place only once."""
    places = np.arange(a.size).reshape(a.shape)[index]
    values, places = FUNCTIONS["broadcast_to"](values, np.shape(places)).ravel(), np.ravel(places)
    waiting = np.arange(places.size)
    while waiting.size:
        firsts = np.unique(places[waiting], return_index=True)[1]
        at = np.unravel_index(places[waiting[firsts]], a.shape)
        a[at] = combine(a[at], values[waiting[firsts]])
        waiting = np.delete(waiting, firsts)


@stands_for("bincount")
def _bincount(x: Any, weights: Any = None, minlength: int = 0) -> Any:
    sums = lifted(np.zeros(len(np.bincount(x, minlength=minlength))))
    at_places(cells.add, sums, np.asarray(x), weights)
    return sums
