"""numpy's functions on traced numbers, under numpy's names. Those that are missing run on arrays of objects."""

import operator
import sys
from collections.abc import Callable
from functools import partial, reduce
from itertools import accumulate
from typing import Any

import numpy as np

from judge.tracing import along_axes, printing
from judge.tracing import cell_by_cell as cells
from judge.tracing.along_axes import Axis, along, joint_ranks, matmul, ranks, reduced
from judge.tracing.arrays import (
    COMPARISONS,
    FUNCTIONS,
    TracedArray,
    as_array,
    from_planes,
    holds_traced,
    lifted,
    planes_of,
    traced,
)
from judge.tracing.number import CONSTANTS, Number

Function = Callable[..., Any]


def stands_for(*names: str) -> Callable[[Function], Function]:
    def enter(function: Function) -> Function:
        FUNCTIONS.update(dict.fromkeys(names, function))
        return function

    return enter


def is_real_type(dtype: Any) -> bool:
    return dtype is None or np.dtype(dtype).kind == "f"


# Cell by cell.

_LIBRARY = "sqrt exp expm1 log log1p log2 log10 sin cos tan arcsin arccos arctan tanh erf hypot arctan2"
FUNCTIONS |= {name: partial(cells.function, name) for name in _LIBRARY.split()}
FUNCTIONS |= {name: partial(cells.compare, getattr(operator, short)) for name, short in COMPARISONS.items()}
_exp, _expm1, _log, _log1p, _sqrt = (FUNCTIONS[name] for name in ("exp", "expm1", "log", "log1p", "sqrt"))
_maximum, _minimum = partial(cells.extreme, "max"), partial(cells.extreme, "min")


def _to_integers(name: str, x: Any) -> Any:
    return lifted(cells.to_integers(name, x))


def _floor_divide(a: Any, b: Any) -> Any:
    a, b = as_array(a), as_array(b)
    return _to_integers("floor", a / b) if a.radius.any() or b.radius.any() else lifted(a.mid // b.mid)


def _sign(x: Any) -> Any:
    return traced(np.asarray(1 * (traced(x) > 0) - (traced(x) < 0)))  # type: ignore[operator]


def _logaddexp(a: Any, b: Any) -> Any:
    top = _maximum(a, b)
    return cells.where(np.isfinite(top.mid), top + _log1p(_exp(_minimum(a, b) - top)), top)


FUNCTIONS |= {name: partial(_to_integers, name) for name in ("floor", "ceil", "trunc", "rint")}
FUNCTIONS |= {
    "add": cells.add, "subtract": partial(cells.add, sign=-1), "multiply": cells.multiply,
    "divide": cells.divide, "power": cells.power, "float_power": cells.power, "matmul": matmul,
    "negative": cells.negative, "absolute": cells.absolute, "fabs": cells.absolute,
    "maximum": _maximum, "minimum": _minimum, "fmax": _maximum, "fmin": _minimum,
    "floor_divide": _floor_divide, "sign": _sign, "logaddexp": _logaddexp,
    "remainder": lambda a, b: a - _floor_divide(a, b) * b,
    "fmod": lambda a, b: a - _to_integers("trunc", cells.divide(a, b)) * b,
    "positive": lambda x: cells.multiply(x, 1), "conjugate": traced, "real": traced,
    "square": lambda x: cells.power(x, 2), "reciprocal": partial(cells.divide, 1),
    "exp2": partial(cells.power, 2), "cbrt": lambda x: _sign(x) * cells.absolute(x) ** cells.divide(1, 3),
    "sinh": lambda x: (_expm1(x) - _expm1(cells.negative(x))) / 2,
    "cosh": lambda x: (_exp(x) + _exp(cells.negative(x))) / 2,
    "arctanh": lambda x: (_log1p(x) - _log1p(cells.negative(x))) / 2,
    "arcsinh": lambda x: _sign(x) * _log(cells.absolute(x) + FUNCTIONS["hypot"](x, 1)),
    "arccosh": lambda x: _log(x + _sqrt(cells.power(x, 2) - 1)),
    "copysign": lambda a, b: cells.where(traced(b) < 0, -cells.absolute(a), cells.absolute(a)),  # type: ignore[operator]
    "radians": lambda x: cells.multiply(x, CONSTANTS["pi"]()) / 180, "degrees": lambda x: cells.multiply(x, 180) / CONSTANTS["pi"](),
}  # fmt: skip
FUNCTIONS |= {"deg2rad": FUNCTIONS["radians"], "rad2deg": FUNCTIONS["degrees"], "fix": FUNCTIONS["trunc"]}


@stands_for("round", "around")
def _round(a: Any, decimals: int = 0) -> Any:
    return (
        cells.each_number(lambda each: round(each, decimals), traced(a))
        if decimals
        else _to_integers("rint", a)
    )


@stands_for("clip")
def _clip(a: Any, a_min: Any = None, a_max: Any = None, *, min: Any = None, max: Any = None) -> Any:
    low, high = min if a_min is None else a_min, max if a_max is None else a_max
    raised = traced(a) if low is None else _maximum(a, low)
    return raised if high is None else _minimum(raised, high)


@stands_for("isclose")
def _isclose(a: Any, b: Any, rtol: Any = 1e-5, atol: Any = 1e-8, equal_nan: bool = False) -> Any:
    a, b = traced(a), traced(b)
    is_near = cells.compare(operator.le, abs(a - b), atol + rtol * abs(b))
    return np.where(np.isfinite(a.mid + b.mid), is_near, a.mid == b.mid)[()]


@stands_for("nan_to_num")
def _nan_to_num(x: Any, copy: bool = True, nan: Any = 0, posinf: Any = None, neginf: Any = None) -> Any:
    mid, largest = traced(x).mid, sys.float_info.max
    x = cells.where(
        np.isposinf(mid), largest if posinf is None else posinf, cells.where(np.isnan(mid), nan, x)
    )
    return cells.where(np.isneginf(mid), -largest if neginf is None else neginf, x)


def truth(x: Any) -> Any:
    return cells.compare(operator.ne, x, 0) if holds_traced(x) else x


def _natively(name: str, convert: Function, count: int = 1) -> Function:
    """numpy's own function, on something plain in place of the first arguments."""
    return lambda *args, **options: lifted(
        getattr(np, name)(*map(convert, args[:count]), *args[count:], **options)
    )


for _name in ["any", "all", "nonzero", "flatnonzero", "argwhere", "count_nonzero", "logical_not"]:
    FUNCTIONS[_name] = _natively(_name, truth)
for _name in ("logical_and", "logical_or", "logical_xor"):
    FUNCTIONS[_name] = _natively(_name, truth, 2)
for _name in "shape ndim size isscalar isnan isinf isfinite isposinf isneginf zeros_like ones_like".split():  # noqa: SIM905
    FUNCTIONS[_name] = _natively(_name, lambda x: traced(x).mid)
FUNCTIONS |= {
    "empty_like": FUNCTIONS["zeros_like"],
    "empty": lambda *args, **options: lifted(np.zeros(*args, **options)),
    "allclose": lambda *args, **options: bool(np.all(_isclose(*args, **options))),
    "array_equal": lambda a, b: as_array(a).shape == as_array(b).shape and bool(np.all(traced(a) == b)),
}

# Movements.


def movement(function: Function, *data: int) -> Function:
    """`data` are the places of the arguments that hold cells."""

    def moved(*args: Any, **options: Any) -> Any:
        options.pop("dtype", None)
        planes = {at: as_array(args[at]).planes for at in data or range(len(args))}
        return from_planes([
            function(*(planes[at][plane] if at in planes else each for at, each in enumerate(args)), **options)
            for plane in range(len(next(iter(planes.values()))))
        ])  # fmt: skip

    return moved


def _joining(function: Function) -> Function:
    def joined(arrays: Any, *args: Any, dtype: Any = None, **options: Any) -> Any:
        planes = zip(*map(planes_of, arrays), strict=True)
        return from_planes([function(each, *args, **options) for each in planes])

    return joined


_MOVEMENTS = {
    (0,): """reshape ravel transpose swapaxes moveaxis squeeze expand_dims flip fliplr flipud rot90 roll tile
        repeat diag diagonal diagflat triu tril take take_along_axis delete broadcast_to copy resize split
        array_split hsplit vsplit""",
    (0, 1): "append fill_diagonal copyto",
    (0, 2): "insert put put_along_axis putmask",
    (): "meshgrid broadcast_arrays atleast_1d atleast_2d atleast_3d",
}
for _data, _names in _MOVEMENTS.items():
    FUNCTIONS |= {name: movement(getattr(np, name), *_data) for name in _names.split()}
for _name in ("reshape", "transpose", "flatten", "swapaxes", "copy", "view"):
    FUNCTIONS[f"ndarray.{_name}"] = movement(getattr(np.ndarray, _name), 0)
for _name in ("concatenate", "stack", "hstack", "vstack", "dstack", "column_stack"):
    FUNCTIONS[_name] = _joining(getattr(np, _name))
FUNCTIONS["sliding_window_view"] = movement(np.lib.stride_tricks.sliding_window_view, 0)
FUNCTIONS["ndarray.fill"] = lambda x, value: x.__setitem__(..., value)
_stack, _concatenate = FUNCTIONS["stack"], FUNCTIONS["concatenate"]


@stands_for("as_strided")
def _as_strided(x: TracedArray, shape: Any, strides: Any, **options: Any) -> Any:
    def strided(plane: Any) -> Any:
        return np.lib.stride_tricks.as_strided(plane, shape, [s * plane.itemsize // 8 for s in strides])

    return x.moved(strided)


@stands_for("where")
def _where(condition: Any, *branches: Any) -> Any:
    if holds_traced(branches):
        return cells.where(truth(condition), *branches)
    return np.where(truth(condition), *branches)


@stands_for("pad")
def _pad(array: Any, pad_width: Any, mode: str = "constant", constant_values: Any = 0) -> Any:
    x, fill = as_array(array), as_array(constant_values)
    if mode not in ("constant", "edge", "reflect", "symmetric", "wrap"):
        raise NotImplementedError(f"np.pad with the mode {mode!r}")
    options: Any = {"constant_values": x.size + np.arange(fill.size).reshape(fill.shape)}
    places = np.arange(x.size).reshape(x.shape)
    places = np.pad(places, pad_width, **options if mode == "constant" else {"mode": mode})
    return _concatenate([x.ravel(), fill.ravel()])[places]


# New arrays, and their types.


@stands_for("ndarray.astype")
def astype(x: Any, dtype: Any, **options: Any) -> Any:
    if is_real_type(dtype):
        return as_array(x).copy()
    kind = np.dtype(dtype).kind
    if not holds_traced(x):
        return x.astype(dtype, **options)
    if kind in "biu":
        return np.asarray(truth(x) if kind == "b" else cells.to_integers("trunc", x)).astype(dtype)[()]
    return as_array(x).__array__(dtype)


@stands_for("array")
def _array(object: Any, dtype: Any = None, *, ndmin: int = 0, **options: Any) -> Any:
    if dtype is not None and np.dtype(dtype).kind == "O":
        return np.array(object, dtype)
    x = astype(as_array(object), dtype)
    return x[(None,) * (ndmin - x.ndim)] if ndmin > x.ndim else x


@stands_for("asarray", "asanyarray", "ascontiguousarray")
def _asarray(a: Any, dtype: Any = None, **options: Any) -> Any:
    return traced(a) if is_real_type(dtype) else _array(a, dtype)


@stands_for("full")
def _full(shape: Any, fill_value: Any, dtype: Any = None) -> Any:
    return astype(FUNCTIONS["broadcast_to"](fill_value, shape), dtype)


@stands_for("full_like")
def _full_like(a: Any, fill_value: Any, dtype: Any = None) -> Any:
    return _full(as_array(a).shape, fill_value, dtype or (None if holds_traced(a) else np.asarray(a).dtype))


@stands_for("arange")
def _arange(*bounds: Any, dtype: Any = None) -> Any:
    start, stop, step = (0, *bounds, 1) if len(bounds) == 1 else (*bounds, 1)[:3]
    count = int(cells.to_integers("ceil", cells.divide(stop - start, step)))
    return astype(cells.add(start, cells.multiply(np.arange(count), step)), dtype)


@stands_for("linspace")
def _linspace(start: Any, stop: Any, num: int = 50, endpoint: bool = True, dtype: Any = None) -> Any:
    points = start + cells.multiply(np.arange(num), cells.divide(stop - start, max(num - endpoint, 1)))
    points[:1] = start
    if endpoint and num > 1:
        points[-1] = stop
    return astype(points, dtype)


@stands_for("fromstring")
def _fromstring(string: Any, dtype: Any = None, count: int = -1, *, sep: str) -> Any:
    text = string if isinstance(string, str) else string.decode()
    return traced(text.replace(sep.strip() or " ", " ").split()[: None if count < 0 else count])


def _as_shown(name: str, x: Any, *args: Any, **options: Any) -> Any:
    """numpy lays the digits out, once they are rounded."""
    spec = f".{options.get('precision') or np.get_printoptions()['precision']}f"
    values = [float(printing.shown(each, spec)) for each in as_array(x).numbers()]
    return getattr(np, name)(np.reshape(values, as_array(x).shape), *args, **options)


FUNCTIONS |= {name: partial(_as_shown, name) for name in ("array2string", "array_str", "array_repr")}


@stands_for("savetxt")
def _savetxt(file: Any, X: Any, fmt: str = "%.18e", delimiter: str = " ", newline: str = "\n") -> None:
    for row in as_array(X).reshape(len(X), -1).tolist():
        template = fmt if fmt.count("%") > 1 else delimiter.join([fmt] * len(row))
        line = printing.percent_formatted(template, tuple(row), Number) + newline
        file.write(line if hasattr(file, "encoding") else line.encode())


# Over axes.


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
    return _stack(list(accumulate(FUNCTIONS["moveaxis"](rows, -1, 0), combine)), -1)


def _product(rows: TracedArray) -> Any:
    return folded(cells.multiply, rows) if rows.shape[-1] else along_axes.total(rows) + 1


total = _reduction(along_axes.total, 0, cells.add)
_max = _reduction(partial(along_axes.extreme, "max"), -np.inf, _maximum)
_min = _reduction(partial(along_axes.extreme, "min"), np.inf, _minimum)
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


FUNCTIONS["std"] = lambda *args, **options: _sqrt(variance(*args, **options))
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
    a = _concatenate([each if as_array(each).ndim else _full(edge, each) for each in parts], axis)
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


# Orders.


@stands_for("argsort")
def _argsort(a: Any, axis: Any = -1, kind: str | None = None, *, stable: bool = False) -> Any:
    # numpy's usual sort leaves equal numbers in an order that depends on the processor.
    is_free = not stable and kind not in ("stable", "mergesort")
    return along(lambda rows: ranks(rows, ties_are_free=is_free).argsort(-1, kind="stable"), a, axis)


@stands_for("sort")
def _sort(a: Any, axis: Any = -1, kind: str | None = None, *, stable: bool = False) -> Any:
    return FUNCTIONS["take_along_axis"](a, _argsort(a, axis, stable=True), axis)


@stands_for("unique")
def _unique(ar: Any, return_index: bool = False, *args: Any, axis: Any = None, **options: Any) -> Any:
    x = as_array(ar)
    found: Any = np.unique(joint_ranks(x)[0], True, *args, axis=axis, **options)  # type: ignore[call-overload]
    results = (x.take(found[1], axis), *found[1 if return_index else 2 :])
    return results if len(results) > 1 else results[0]


def _by_ranks(name: str) -> Function:
    return lambda a, b, *args, **options: getattr(np, name)(*joint_ranks(a, b), *args, **options)[()]


FUNCTIONS |= {name: _by_ranks(name) for name in ("searchsorted", "digitize", "isin")}
FUNCTIONS |= {
    "ndarray.sort": lambda x, *args, **options: x.__setitem__(..., _sort(x, *args, **options)),
    "partition": lambda a, kth, axis=-1: _sort(a, axis),
    "argpartition": lambda a, kth, axis=-1: _argsort(a, axis),
    "lexsort": lambda keys: np.lexsort([ranks(each) if isinstance(each, TracedArray) else each for each in map(_key, keys)]),
    "percentile": lambda a, q, *args, **options: _quantile(a, cells.divide(q, 100), *args, **options),
    "median": lambda a, *args, **options: _quantile(a, 0.5, *args, **options),
}  # fmt: skip


def _key(key: Any) -> Any:
    return as_array(key) if holds_traced(key) else key


@stands_for("quantile")
def _quantile(a: Any, q: Any, axis: Axis = None, keepdims: bool = False, method: str = "linear") -> Any:
    def between(rows: TracedArray) -> Any:
        ordered, place = _sort(rows), traced(q) * (rows.shape[-1] - 1)
        below = int(place.mid)  # the result is continuous, so this is no choice
        low, high = ordered[..., below], ordered[..., min(below + 1, rows.shape[-1] - 1)]
        return low + (high - low) * (place - below)

    if method != "linear":
        raise NotImplementedError(f"np.quantile with the method {method!r}")
    if as_array(q).ndim:
        return _stack([_quantile(a, each, axis, keepdims) for each in q])
    return reduced(between, a, axis, keepdims)


@stands_for("interp")
def _interp(x: Any, xp: Any, fp: Any) -> Any:
    xp, fp = as_array(xp), as_array(fp)
    x = _clip(x, xp[0], xp[-1])
    at = np.clip(np.searchsorted(xp.mid, x.mid, "right"), 1, len(xp) - 1)
    return fp[at - 1] + (x - xp[at - 1]) * (fp[at] - fp[at - 1]) / (xp[at] - xp[at - 1])


@stands_for("histogram")
def _histogram(a: Any, bins: Any = 10, range: Any = None) -> Any:
    is_count = isinstance(bins, int | np.integer)
    edges = _linspace(*range or (_min(a), _max(a)), bins + 1) if is_count else as_array(bins)
    return np.histogram(*joint_ranks(a, edges))[0], edges
