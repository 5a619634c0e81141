"""numpy's ways to make an array of traced numbers, and to turn one into another type or into text."""

import re
from functools import partial
from typing import Any

import numpy as np

from judge.tracing import cell_by_cell as cells
from judge.tracing import printing
from judge.tracing.arrays import (
    METHODS,
    as_array,
    holds_traced,
    stands_for,
    traced,
    xp,
)
from judge.tracing.number import Number
from judge.tracing.numpy_basics import truth


def is_real_type(dtype: Any) -> bool:
    if dtype is not None and (np.dtype(dtype).kind == "c" or np.dtype(dtype) == np.float16):
        raise NotImplementedError(f"the type {np.dtype(dtype)}")
    return dtype is None or np.dtype(dtype).kind == "f"


def astype(x: Any, dtype: Any, *, copy: bool = True) -> Any:
    if is_real_type(dtype):
        return as_array(x).copy() if copy else traced(x)
    kind = np.dtype(dtype).kind
    if not holds_traced(x):
        return x.astype(dtype, copy=copy)
    if kind in "biu":
        return np.asarray(truth(x) if kind == "b" else cells.to_integers("trunc", x)).astype(dtype)[()]
    return as_array(x).__array__(dtype)


@stands_for("array")
def _array(object: Any, dtype: Any = None, *, ndmin: int = 0, copy: bool | None = True) -> Any:
    if dtype is not None and np.dtype(dtype).kind == "O":
        return np.array(object, dtype)
    x = astype(as_array(object), dtype, copy=bool(copy))
    return x[(None,) * (ndmin - x.ndim)] if ndmin > x.ndim else x


@stands_for("asarray", "asanyarray", "ascontiguousarray")
def _asarray(a: Any, dtype: Any = None) -> Any:
    return traced(a) if is_real_type(dtype) else _array(a, dtype)


@stands_for("full")
def full(shape: Any, fill_value: Any, dtype: Any = None) -> Any:
    return astype(xp.broadcast_to(fill_value, shape), dtype)


@stands_for("full_like")
def _full_like(a: Any, fill_value: Any, dtype: Any = None) -> Any:
    """Unlike the composition, it keeps the type of an array of integers."""
    return full(xp.shape(a), fill_value, dtype or (None if holds_traced(a) else np.asarray(a).dtype))


@stands_for("arange")
def _arange(*bounds: Any, dtype: Any = None) -> Any:
    if not is_real_type(dtype):
        raise NotImplementedError("real steps between integers")
    start, stop, step = (0, *bounds, 1) if len(bounds) == 1 else (*bounds, 1)[:3]
    count = int(cells.to_integers("ceil", cells.divide(stop - start, step)))
    return astype(cells.add(start, cells.multiply(np.arange(count), step)), dtype)


@stands_for("linspace")
def _linspace(start: Any, stop: Any, num: int = 50, endpoint: bool = True, dtype: Any = None) -> Any:
    if xp.ndim(start) or xp.ndim(stop) or not is_real_type(dtype):
        raise NotImplementedError("arrays as ends, or integers as points")
    points = start + cells.multiply(np.arange(num), cells.divide(stop - start, max(num - endpoint, 1)))
    points[:1] = start
    if endpoint and num > 1:
        points[-1] = stop
    return astype(points, dtype)


@stands_for("fromstring")
def _fromstring(string: Any, dtype: Any = None, count: int = -1, *, sep: str) -> Any:
    if not is_real_type(dtype):
        raise NotImplementedError("another type")
    text = string if isinstance(string, str) else string.decode()
    return traced(text.replace(sep.strip() or " ", " ").split()[: None if count < 0 else count])


def _as_shown(name: str, x: Any, *args: Any, **options: Any) -> Any:
    """numpy lays the digits out, once they are rounded."""
    x, show = as_array(x), getattr(np, name)
    if formats := options.pop("formatter", None) or np.get_printoptions()["formatter"]:
        own = next(formats[kind] for kind in ("float", "float_kind", "all") if kind in formats)
        options["formatter"] = {"object": own}
        return np.array2string(x.__array__(), *args, **options)
    precision = options.get("precision", np.get_printoptions()["precision"])
    has_exponents = re.search(r"[0-9.]e[+-]", show(x.mid, *args, **options))
    values = [
        float(printing.shown(each, f".{precision}{'e' if has_exponents else 'f'}")) for each in x.numbers()
    ]
    return show(np.reshape(values, x.shape), *args, **options)


xp.enter({name: partial(_as_shown, name) for name in ("array2string", "array_str", "array_repr")})
METHODS["astype"] = astype


@stands_for("savetxt")
def _savetxt(file: Any, X: Any, fmt: str = "%.18e", delimiter: str = " ", newline: str = "\n") -> None:
    for row in as_array(X).reshape(len(X), -1).tolist():
        template = fmt if fmt.count("%") > 1 else delimiter.join([fmt] * len(row))
        line = printing.percent_formatted(template, tuple(row), Number) + newline
        file.write(line if hasattr(file, "encoding") else line.encode())
