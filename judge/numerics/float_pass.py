"""Running a formula as a plain program would: in floats, with their overflows and their nan."""

import math
from collections.abc import Callable, Container, Sequence
from typing import Any

import numpy as np

from judge.numerics.floats import Floats
from judge.numerics.graph import Node, evaluate

_ROUNDINGS: dict[str | None, Callable[[Any], Any]] = {
    None: np.floor,
    "toward zero": np.trunc,
    "even": np.rint,
    "away": lambda x: np.copysign(np.floor(np.abs(x) + 0.5), x),
}


def _take(values: Floats, indices: Floats) -> Any:
    inside = (indices >= -values.shape[-1]) & (indices < values.shape[-1])
    taken = np.take_along_axis(values, np.where(inside, indices, 0).astype(np.intp), -1)
    return np.where(inside, taken, np.nan)


# The others have numpy's names.
_STEPS: dict[str, Callable[..., Any]] = {
    "pi": lambda: np.pi,
    "mul": np.multiply,
    "div": np.divide,
    "pow": np.power,
    "neg": np.negative,
    "larger": np.maximum,
    "quotient": np.floor_divide,
    "sum": lambda values: values.sum(-1),
    "cumsum": lambda values: values.cumsum(-1),
    "max": lambda values, mask: np.where(mask, values, -np.inf).max(-1),
    "argsort": lambda values: values.argsort(-1, kind="stable"),
    "sigmoid": lambda x: 1 / (1 + np.exp(-x)),
    "erf": np.frompyfunc(math.erf, 1, 1),
    "take": _take,
}


def simulate(
    roots: Sequence[Node], narrow: Container[Node] = (), stored: Container[Node] = ()
) -> list[Floats]:
    """In float64, but the nodes in `narrow` are computed in float32, and those in `stored` rounded to it."""

    def step(node: Node, args: list[Any]) -> Any:
        if node.known is not None:
            return node.known
        if node.op in ("input", "constant"):
            return node.detail.nearest
        if node.op in ("floor", "round"):
            return _ROUNDINGS[node.detail](*args)
        return (node.detail if node.op == "move" else _STEPS.get(node.op) or getattr(np, node.op))(*args)

    def held(node: Node, args: list[Any]) -> Any:
        if node in narrow:
            return np.asarray(step(node, args), np.float32)
        value = step(node, [np.asarray(each, np.float64) for each in args])
        return np.asarray(value, np.float32 if node in stored else np.float64)

    with np.errstate(all="ignore"):
        values = evaluate(roots, held)
    return [each.astype(np.float64) for each in values]
