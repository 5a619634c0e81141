"""numpy's functions that sort and search, on traced numbers."""

from typing import Any

import numpy as np

from judge.tracing import cell_by_cell as cells
from judge.tracing.along_axes import Axis, along, joint_ranks, ranks, reduced
from judge.tracing.arrays import (
    FUNCTIONS,
    Function,
    TracedArray,
    as_array,
    holds_traced,
    stands_for,
    traced,
)
from judge.tracing.numpy_cells import clip
from judge.tracing.numpy_movements import stack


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
    found: Any = np.unique(joint_ranks(x)[0], True, *args, axis=axis, **options)
    results = (x.take(found[1], axis), *found[1 if return_index else 2 :])
    return results if len(results) > 1 else results[0]


def _by_ranks(name: str) -> Function:
    return lambda a, b, *args, **options: getattr(np, name)(*joint_ranks(a, b), *args, **options)[()]


FUNCTIONS |= {name: _by_ranks(name) for name in ("searchsorted", "digitize", "isin")}
FUNCTIONS |= {
    "ndarray.sort": lambda x, *args, **options: x.__setitem__(..., _sort(x, *args, **options)),
    "partition": lambda a, kth, axis=-1: _sort(a, axis),
    "argpartition": lambda a, kth, axis=-1: _argsort(a, axis),
    "lexsort": lambda keys: np.lexsort([ranks(as_array(key)) if holds_traced(key) else key for key in keys]),
    "percentile": lambda a, q, *args, **options: _quantile(a, cells.divide(q, 100), *args, **options),
    "median": lambda a, *args, **options: _quantile(a, 0.5, *args, **options),
}  # fmt: skip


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
        return stack([_quantile(a, each, axis, keepdims) for each in q])
    return reduced(between, a, axis, keepdims)


@stands_for("interp")
def _interp(x: Any, xp: Any, fp: Any) -> Any:
    xp, fp = as_array(xp), as_array(fp)
    x = clip(x, xp[0], xp[-1])
    at = np.clip(np.searchsorted(xp.mid, x.mid, "right"), 1, len(xp) - 1)
    return fp[at - 1] + (x - xp[at - 1]) * (fp[at] - fp[at - 1]) / (xp[at] - xp[at - 1])


@stands_for("histogram")
def _histogram(a: Any, bins: Any = 10, range: Any = None) -> Any:
    a, is_count = as_array(a), isinstance(bins, int | np.integer)
    edges = FUNCTIONS["linspace"](*range or (a.min(), a.max()), bins + 1) if is_count else as_array(bins)
    values, limits = joint_ranks(a, edges)
    return np.histogram(values, limits)[0], edges
