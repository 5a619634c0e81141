"""The basic functions on traced numbers, of which numpy's others are composed."""

import operator
from functools import partial, reduce
from typing import Any

import numpy as np

from judge.compositions.namespace import Function
from judge.tracing import along_axes
from judge.tracing import cell_by_cell as cells
from judge.tracing.along_axes import Axis, along, reduced
from judge.tracing.arrays import (
    COMPARISONS,
    METHODS,
    TracedArray,
    as_array,
    from_planes,
    holds_traced,
    lifted,
    stands_for,
    traced,
    xp,
)
from judge.tracing.number_functions import CONSTANTS
from judge.tracing.state import run

_LIBRARY = """sqrt exp expm1 log log1p log2 log10 sin cos tan arcsin arccos arctan tanh erf erfc hypot arctan2
    with_roundings"""
_BLIND_TO_ERRORS = "shape ndim size isscalar isnan isinf isfinite isposinf isneginf zeros_like ones_like"
maximum, minimum = partial(cells.extreme, "max"), partial(cells.extreme, "min")


def _to_integers(name: str, x: Any) -> Any:
    return lifted(cells.to_integers(name, x))


@stands_for("floor_divide")
def _floor_divide(a: Any, b: Any) -> Any:
    a, b = as_array(a), as_array(b)
    return _to_integers("floor", a / b) if a.radius.any() or b.radius.any() else lifted(a.mid // b.mid)


@stands_for("round")
def _round(a: Any, decimals: int = 0) -> Any:
    """A rounding for print is a habit, whose ties may go either way."""
    if not decimals:
        return _to_integers("rint", a)
    return cells.each_number(lambda each: round(each, decimals), traced(a))


@stands_for("signbit")
def _signbit(x: Any) -> Any:
    return np.where((x := traced(x)).radius == 0, np.signbit(x.mid), xp.less(x, 0))[()]


def truth(x: Any) -> Any:
    return cells.compare(operator.ne, x, 0) if holds_traced(x) else x


@stands_for("where")
def _where(condition: Any, *branches: Any) -> Any:
    choose = cells.where if holds_traced(branches) else np.where
    return choose(truth(condition), *branches)


@stands_for("movement")
def movement(function: Function, *values: Any) -> Any:
    """numpy itself moves the cells of each plane."""
    run.work += 4
    return from_planes([function(*each) for each in zip(*(as_array(x).planes for x in values), strict=True)])


def _moving(method: Function) -> Function:
    return lambda x, *args, **options: x.moved(lambda plane: method(plane, *args, **options))


def _natively(name: str, convert: Function) -> Function:
    """numpy's own function, on something plain in place of the first argument."""
    return lambda x, *args, **options: lifted(getattr(np, name)(convert(x), *args, **options))


def _reduction(rule: Function, neutral: Any, combine: Function) -> Function:
    def function(
        a: Any, axis: Axis = None, *, keepdims: bool = False, initial: Any = None, where: Any = True
    ) -> Any:
        a = a if where is True else cells.where(where, a, neutral)
        if initial is None:
            return reduced(rule, a, axis, keepdims)
        if not as_array(a).size:
            return reduced(along_axes.total, a, axis, keepdims) + initial
        return combine(initial, reduced(rule, a, axis, keepdims))

    return function


def folded(combine: Function, rows: TracedArray) -> Any:
    return reduce(combine, xp.moveaxis(rows, -1, 0))


def _product(rows: TracedArray) -> Any:
    return folded(cells.multiply, rows) if rows.shape[-1] else along_axes.total(rows) + 1


def _place_of(name: str, a: Any, axis: int | None = None, *, keepdims: bool = False) -> Any:
    return reduced(partial(along_axes.winner, name), a, axis, keepdims)


def at_places(combine: Function, a: TracedArray, index: Any, values: Any) -> None:
    """`ufunc.at`, in rounds that each meet a place only once."""
    places = np.arange(a.size).reshape(a.shape)[index]
    values, places = xp.ravel(xp.broadcast_to(values, np.shape(places))), np.ravel(places)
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


xp.enter({name: partial(cells.function, name) for name in _LIBRARY.split()})
xp.enter({name: partial(cells.compare, getattr(operator, short)) for name, short in COMPARISONS.items()})
xp.enter({name: partial(_to_integers, name) for name in ("floor", "ceil", "trunc", "rint")})
xp.enter({name: _natively(name, truth) for name in ("nonzero", "flatnonzero", "argwhere")})
xp.enter({name: _natively(name, lambda x: traced(x).mid) for name in _BLIND_TO_ERRORS.split()})
xp.enter({
    "add": cells.add, "subtract": partial(cells.add, sign=-1), "multiply": cells.multiply,
    "divide": cells.divide, "power": cells.power, "matmul": along_axes.matmul,
    "negative": cells.negative, "absolute": cells.absolute, "maximum": maximum, "minimum": minimum,
    "conjugate": traced, "real": traced, "pi": CONSTANTS["pi"], "estimate": lambda x: traced(x).mid,
    "sum": _reduction(along_axes.total, 0, cells.add), "prod": _reduction(_product, 1, cells.multiply),
    "max": _reduction(partial(along_axes.extreme, "max"), -np.inf, maximum),
    "min": _reduction(partial(along_axes.extreme, "min"), np.inf, minimum),
    "argmax": partial(_place_of, "max"), "argmin": partial(_place_of, "min"),
    "cumsum": lambda a, axis=None: along(along_axes.running_total, a, axis),
    "empty": lambda *args, **options: lifted(np.zeros(*args, **options)),
    "empty_like": _natively("zeros_like", lambda x: traced(x).mid),
})  # fmt: skip
METHODS |= {
    name: _moving(getattr(np.ndarray, name))
    for name in ("reshape", "transpose", "flatten", "swapaxes", "copy")
}
METHODS["resize"] = lambda *args, **options: run.refuse("resizing in place cannot be followed")
METHODS["fill"] = lambda x, value: x.__setitem__(..., value)
