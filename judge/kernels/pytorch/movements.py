"""ATen's operations that only move cells, or add them up where they meet. PyTorch moves their numbers."""

from collections.abc import Callable
from math import prod
from typing import Any

import numpy as np
import torch
from torch.utils._pytree import tree_map_only

from judge.numerics.array import Array
from judge.numerics.functions import array, concatenate, zeros

# They share their argument's storage, though their schemas do not say so.
VIEWS = ("_unsafe_view", "unsafe_split", "unsafe_split_with_sizes", "_reshape_alias")
INDICES = ("index", "indices", "mask", "repeats")
_DATA = ("x", "tensors", "src", "source", "values", "weight", "grad_output", "grad", "value")
_MOVING = frozenset(
    """cat stack flip roll rot90 repeat tril triu diag_embed constant_pad_nd index _unsafe_index index_select
    gather take embedding masked_select masked_scatter scatter index_put _index_put_impl _unsafe_index_put
    index_copy index_fill slice_scatter select_scatter diagonal_scatter slice_backward select_backward
    diagonal_backward im2col pixel_shuffle pixel_unshuffle channel_shuffle reflection_pad1d reflection_pad2d
    reflection_pad3d replication_pad1d replication_pad2d replication_pad3d upsample_nearest1d
    upsample_nearest2d upsample_nearest3d""".split()  # noqa: SIM905
)
# They round nothing.
EXACT = _MOVING | {
    "clone",
    "where",
    "masked_fill",
    "neg",
    "abs",
    "relu",
    "amax",
    "amin",
    "max",
    "min",
    "sort",
    "topk",
    "maximum",
    "minimum",
}
_PADDINGS = ("reflection_pad", "replication_pad")

Reader = Callable[[torch.Tensor], Array]


def _numbered(shape: Any, first: int = 0) -> torch.Tensor:
    return torch.arange(first, first + prod(shape), dtype=torch.float64).reshape(tuple(shape))


def _on_the_cpu(value: Any) -> Any:
    return tree_map_only(torch.Tensor, torch.Tensor.cpu, value)


def _collected(size: int, places: Any, values: Array) -> tuple[Array, Any]:
    """For each place a row of its values, padded with zeros, and where that holds one. -1 drops a value."""
    places, pool = np.ravel(places), concatenate([zeros(1), values.ravel()])
    order = np.argsort(places, kind="stable")[np.count_nonzero(places < 0) :]
    counts = np.bincount(places[order], minlength=size)
    table = np.zeros((size, max(counts.max(initial=0), 1)), int)
    table[places[order], np.arange(order.size) - np.repeat(np.cumsum(counts) - counts, counts)] = order + 1
    return pool[table], table > 0


def summed_into(size: int, places: Any, values: Array) -> Array:
    return _collected(size, places, values)[0].sum(-1)


def _scatter_reduced(given: dict[str, Any], read: Reader) -> Array:
    index, own = given["index"].cpu(), read(given["x"]).reshape(-1, 1)
    places = _numbered(given["x"].shape).gather(given["dim"], index).long().numpy()
    rows, is_hit = _collected(len(own), places, read(given["src"][tuple(map(slice, index.shape))]))
    counts_itself = given["include_self"] | ~is_hit[:, :1]
    reduce = getattr(concatenate([own, rows], 1), given["reduce"].removeprefix("a"))
    return reduce(-1, where=np.concatenate([counts_itself, is_hit], 1))  # type: ignore[no-any-return]


def _places_added_to(name: str, given: dict[str, Any]) -> tuple[torch.Tensor, torch.Tensor] | None:
    """For each value that is added, the number of its place. Then those values."""
    numbers = _numbered(given["x"].shape) if isinstance(given.get("x"), torch.Tensor) else None
    if numbers is None:
        return None
    if name == "scatter_add":
        return numbers.gather(given["dim"], given["index"].cpu()), given["src"][
            tuple(map(slice, given["index"].shape))
        ]
    if name == "index_add" and given["alpha"] == 1:
        return numbers.index_select(given["dim"], given["index"].cpu()), given["source"]
    if "index_put" in name and given.get("accumulate"):
        places = torch.ops.aten.index(numbers, _on_the_cpu(given["indices"]))
        return places, given["values"].expand(places.shape)
    if name.startswith(_PADDINGS) and name.endswith("_backward"):
        return getattr(torch.ops.aten, name.removesuffix("_backward"))(numbers, given["padding"]), given[
            "grad_output"
        ]
    return None


def moved(func: Any, name: str, given: dict[str, Any], read: Reader) -> Array | None:
    """None for any other operation."""
    if name == "scatter_reduce":
        return _scatter_reduced(given, read)
    if added := _places_added_to(name, given):
        sums = summed_into(given["x"].numel(), added[0].long().numpy(), read(added[1])).reshape(
            tuple(given["x"].shape)
        )
        return sums.copy() if name.endswith("_backward") else read(given["x"]) + sums
    if "upsample_nearest" in name and name.endswith("_backward"):
        numbers, scales = (
            _numbered(given["input_size"]),
            [each for key, each in given.items() if key.startswith("scales")],
        )
        places = getattr(torch.ops.aten, name.removesuffix("_backward"))(
            numbers, given["output_size"], *scales
        )
        return summed_into(numbers.numel(), places.long().numpy(), read(given["grad_output"]))
    if name not in _MOVING or given.get("reduce"):
        return None
    # The number 0 is a zero, so that PyTorch's own padding needs no help.
    pool, count = [zeros(1)], 1

    def numbers_for(cells: torch.Tensor | float) -> Any:
        nonlocal count
        is_tensor = isinstance(cells, torch.Tensor)
        pool.append((read(cells) if isinstance(cells, torch.Tensor) else array(cells)).ravel())
        count += pool[-1].size
        return _numbered(getattr(cells, "shape", ()), count - pool[-1].size) if is_tensor else count - 1

    arguments = {
        each.name: tree_map_only((torch.Tensor, float, int), numbers_for, value)
        if key in _DATA
        else _on_the_cpu(value)
        for each, (key, value) in zip(func._schema.arguments, given.items(), strict=True)
    }
    by_place = [arguments.pop(each.name) for each in func._schema.arguments if not each.kwarg_only]
    return concatenate(pool)[func(*by_place, **arguments).long().numpy()]
