"""Which cells of each array the wanted cells of a result depend on."""

from collections.abc import Mapping
from math import prod

import numpy as np

from judge.numerics.floats import Bools
from judge.numerics.graph import Node, Shape, ancestry

_ROW_WISE = {"cumsum", "sort", "argsort", "take"}


def demand(wanted: Mapping[Node, Bools]) -> dict[Node, Bools]:
    """Return a mask for every node that the wanted cells need at all."""
    needs = {node: np.asarray(mask) for node, mask in wanted.items()}
    for node in reversed(ancestry(wanted)):
        if node in needs and node.inputs:
            for parent, mask in zip(node.inputs, _needed_of_arguments(node, needs[node]), strict=True):
                if mask.any():
                    needs[parent] = np.asarray(needs[parent] | mask) if parent in needs else mask
    return needs


def _needed_of_arguments(node: Node, need: Bools) -> list[Bools]:
    if node.op == "move":
        ends = np.cumsum([prod(each.shape) for each in node.args])
        labels = np.split(np.arange(ends[-1]), ends[:-1])
        moved = node.detail(*(part.reshape(each.shape) for part, each in zip(labels, node.args, strict=True)))
        used = np.zeros(ends[-1], bool)
        used[np.asarray(moved)[need]] = True
        return [
            part.reshape(each.shape) for part, each in zip(np.split(used, ends[:-1]), node.args, strict=True)
        ]
    if node.op in ("sum", "max") or node.op in _ROW_WISE:
        rows = need.any(-1) if node.op in _ROW_WISE else need
        masks = [np.broadcast_to(np.asarray(rows)[..., None], each.shape) for each in node.args]
        if node.op == "max" and node.args[1].known is not None:
            masks[0] = masks[0] & node.args[1].known
        return masks
    masks = [need] * len(node.args)
    if node.op == "where" and (condition := node.args[0].known) is not None:
        masks = [need, need & condition, need & ~condition]
    return [unbroadcast(mask, each.shape) for mask, each in zip(masks, node.args, strict=True)]


def unbroadcast(mask: Bools, shape: Shape) -> Bools:
    """Return the cells of an array of this shape that broadcasting puts under the mask."""
    if mask.shape == shape:
        return np.asarray(mask)
    padded = (1,) * (mask.ndim - len(shape)) + shape
    spread = tuple(axis for axis, size in enumerate(padded) if size != mask.shape[axis])
    return np.asarray(mask.any(spread) if spread else mask).reshape(shape)
