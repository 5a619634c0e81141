"""Functions that only move cells. numpy itself does that, to whatever an array type holds for a cell."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from judge.errors import AuthorError

_PAD_MODES = ("constant", "edge", "reflect", "symmetric", "wrap")
# By the places of the arguments that hold cells. None are named where all do.
_MOVEMENTS = {
    (0,): """reshape ravel transpose swapaxes moveaxis squeeze expand_dims flip fliplr flipud rot90 roll tile
        repeat diag diagonal diagflat triu tril take take_along_axis delete broadcast_to copy resize split
        array_split hsplit vsplit sliding_window_view""",
    (0, 1): "append fill_diagonal copyto",
    (0, 2): "insert put put_along_axis putmask",
    (): "meshgrid broadcast_arrays atleast_1d atleast_2d atleast_3d",
}
_JOININGS = ("concatenate", "stack", "hstack", "vstack", "dstack", "column_stack")


def _moved(function: Callable[..., Any], places: tuple[int, ...], xp: Any, *args: Any, **options: Any) -> Any:
    places = places or tuple(range(len(args)))

    def move(*arrays: Any) -> Any:
        given = dict(zip(places, arrays, strict=True))
        return function(*(given.get(at, each) for at, each in enumerate(args)), **options)

    if len(args) <= max(places, default=0) or "dtype" in options:
        raise AuthorError(f"{function.__name__} takes its arrays by position, and no dtype")
    return xp.movement(move, *(args[at] for at in places))


def _joined(function: Callable[..., Any], xp: Any, arrays: Any, *args: Any, axis: Any = ...) -> Any:
    options = {} if axis is ... else {"axis": axis}
    return xp.movement(lambda *parts: function(parts, *args, **options), *arrays)


def plain_movements() -> dict[str, Callable[..., Any]]:
    found: dict[str, Callable[..., Any]] = {name: partial(_joined, getattr(np, name)) for name in _JOININGS}
    for places, names in _MOVEMENTS.items():
        for name in names.split():
            found[name] = partial(
                _moved, getattr(np, name, None) or getattr(np.lib.stride_tricks, name), places
            )
    return found


def pad(xp: Any, array: Any, pad_width: Any, mode: str = "constant", *, constant_values: Any = 0) -> Any:
    """numpy pads the cells' numbers, and those of the fill come after them."""
    if mode not in _PAD_MODES:
        raise AuthorError(f"pad has the modes {', '.join(_PAD_MODES)}, not {mode!r}")
    try:
        pairs = np.broadcast_to(np.asarray(pad_width).astype(np.intp, casting="safe"), (xp.ndim(array), 2))
    except (AuthorError, TypeError, ValueError):
        raise AuthorError(
            f"pad needs one width, a pair (before, after), or a pair for each axis, not {pad_width!r}. "
            "A width is a plain integer: divide with //, and take one from an array with int()"
        ) from None
    xp.broadcast_to(0, np.add(xp.shape(array), pairs.sum(1)).tolist())  # refuses one that is too large

    def padded(cells: Any, fill: Any) -> Any:
        fills = cells.size + np.arange(fill.size).reshape(fill.shape)
        options: Any = {"constant_values": fills} if mode == "constant" else {"mode": mode}
        places = np.pad(np.arange(cells.size).reshape(cells.shape), pairs, **options)
        return np.concatenate([cells, fill], None)[places]

    is_truth = xp.asarray(array).dtype == bool
    return xp.movement(padded, array, xp.not_equal(constant_values, 0) if is_truth else constant_values)


def full_like(xp: Any, a: Any, fill_value: Any) -> Any:
    return xp.array(xp.broadcast_to(fill_value, xp.shape(a)))


def select(xp: Any, condlist: Any, choicelist: Any, default: Any = 0) -> Any:
    result = default
    for condition, choice in reversed(list(zip(condlist, choicelist, strict=True))):
        result = xp.where(condition, choice, result)
    return result
