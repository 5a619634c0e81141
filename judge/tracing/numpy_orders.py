"""numpy's functions that sort and search. They work on ranks, which a formula cannot know."""

from typing import Any

import numpy as np

from judge.compositions.namespace import Function
from judge.tracing.along_axes import along, joint_ranks, ranks
from judge.tracing.arrays import METHODS, as_array, holds_traced, stands_for, xp


@stands_for("argsort")
def _argsort(a: Any, axis: Any = -1, kind: str | None = None, *, stable: bool = False) -> Any:
    # numpy's usual sort leaves equal numbers in an order that depends on the processor.
    is_free = not stable and kind not in ("stable", "mergesort")
    return along(lambda rows: ranks(rows, ties_are_free=is_free).argsort(-1, kind="stable"), a, axis)


@stands_for("sort")
def _sort(a: Any, axis: Any = -1, kind: str | None = None, *, stable: bool = False) -> Any:
    return xp.take_along_axis(a, _argsort(a, axis, stable=True), axis)


@stands_for("unique")
def _unique(ar: Any, return_index: bool = False, *args: Any, axis: Any = None, **options: Any) -> Any:
    x = as_array(ar)
    if np.isnan(x.mid).sum() > 1:
        raise NotImplementedError("several nan")
    found: Any = np.unique(joint_ranks(x)[0], True, *args, axis=axis, **options)
    results = (xp.take(x, found[1], axis), *found[1 if return_index else 2 :])
    return results if len(results) > 1 else results[0]


def _by_ranks(name: str) -> Function:
    def function(a: Any, b: Any, *args: Any, **options: Any) -> Any:
        if xp.isnan(a).any() and xp.isnan(b).any():
            raise NotImplementedError("nan on both sides")
        return getattr(np, name)(*joint_ranks(a, b), *args, **options)[()]

    return function


@stands_for("histogram")
def _histogram(a: Any, bins: Any = 10, range: Any = None) -> Any:
    a, edges = as_array(a), bins
    if isinstance(bins, str):
        raise NotImplementedError(f"the bins {bins!r}")
    if isinstance(bins, int | np.integer):
        low, high = (a.min(), a.max()) if range is None else range
        room = xp.divide(int(low == high), 2)
        edges = xp.linspace(low - room, high + room, bins + 1)
    values, limits = joint_ranks(a, edges)
    return np.histogram(values, limits)[0], xp.array(edges) if holds_traced(edges) else np.array(edges)


xp.enter({name: _by_ranks(name) for name in ("searchsorted", "digitize", "isin")})
xp.enter({
    # numpy promises no more of these than a sort gives.
    "partition": lambda a, kth, axis=-1: _sort(a, axis),
    "argpartition": lambda a, kth, axis=-1: _argsort(a, axis),
    "lexsort": lambda keys: np.lexsort([ranks(as_array(key)) if holds_traced(key) else key for key in keys]),
})  # fmt: skip
METHODS["sort"] = lambda x, *args, **options: x.__setitem__(..., _sort(x, *args, **options))
METHODS["partition"] = lambda x, kth, axis=-1: METHODS["sort"](x, axis)
