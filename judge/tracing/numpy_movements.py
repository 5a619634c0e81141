"""numpy's functions that only move cells. numpy itself does that to each plane."""

from typing import Any

import numpy as np

from judge.tracing import cell_by_cell as cells
from judge.tracing.arrays import (
    FUNCTIONS,
    Function,
    TracedArray,
    as_array,
    from_planes,
    holds_traced,
    planes_of,
    stands_for,
)
from judge.tracing.numpy_cells import truth


def movement(function: Function, *data: int) -> Function:
    """`data` are the places of the arguments that hold cells."""

    def moved(*args: Any, **options: Any) -> Any:
        options.pop("dtype", None)
        planes = {at: as_array(args[at]).planes for at in data or range(len(args))}
        count = len(next(iter(planes.values())))
        calls = zip(*(planes.get(at) or [each] * count for at, each in enumerate(args)), strict=True)
        return from_planes([function(*each, **options) for each in calls])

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
stack, concatenate = FUNCTIONS["stack"], FUNCTIONS["concatenate"]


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
    return concatenate([x.ravel(), fill.ravel()])[places]
