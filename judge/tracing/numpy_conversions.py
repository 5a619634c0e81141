"""numpy's ways to make an array of traced numbers, and to turn one into another type or into text."""

from functools import partial
from typing import Any

import numpy as np

from judge.tracing import cell_by_cell as cells
from judge.tracing import printing
from judge.tracing.arrays import (
    FUNCTIONS,
    as_array,
    holds_traced,
    stands_for,
    traced,
)
from judge.tracing.number import Number
from judge.tracing.numpy_cells import truth


def is_real_type(dtype: Any) -> bool:
    return dtype is None or np.dtype(dtype).kind == "f"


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
def full(shape: Any, fill_value: Any, dtype: Any = None) -> Any:
    return astype(FUNCTIONS["broadcast_to"](fill_value, shape), dtype)


@stands_for("full_like")
def _full_like(a: Any, fill_value: Any, dtype: Any = None) -> Any:
    return full(as_array(a).shape, fill_value, dtype or (None if holds_traced(a) else np.asarray(a).dtype))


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
