"""The functions that formulas call, under numpy's names.

Importing this module must not import numpy: a run whose outputs all equal checked answers loads the
problem's file, but never calls its formula.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from judge.numerics.array import Array

__all__ = [
    "arange", "argsort", "array", "broadcast_to", "ceil", "clip", "concatenate", "cos", "erf", "exp", "floor",
    "log", "maximum", "minimum", "ones", "pi", "power", "round_half_away", "round_half_even", "sigmoid",
    "sign", "sin", "sort", "sqrt", "stack", "take_along_axis", "tanh", "top_k", "trunc", "where", "zeros",
]  # fmt: skip


def array(value: Any) -> Array:
    """Make an array of a number or of nested lists. A float or a string means its decimal digits."""
    from judge.numerics.array import Array, as_node

    return Array(as_node(value))


def _record(build: Any, *values: Any) -> Array:
    """Call `build` with the operations module and the values' nodes."""
    from judge.numerics import operations
    from judge.numerics.array import Array, as_node

    return Array(build(operations, *map(as_node, values)))


def _primitive(op: str, *values: Any) -> Array:
    return _record(lambda ops, *nodes: ops.arithmetic(op, *nodes), *values)


def _to_integer(x: Any, rule: str | None) -> Array:
    return _record(lambda ops, node: ops.to_integer(node, rule), x)


def arange(*bounds: int) -> Array:
    """Integers, as from `range`."""
    import numpy as np

    from judge.numerics.graph import check_size

    counted = range(*bounds)
    check_size((len(counted),))
    return array(np.arange(counted.start, counted.stop, counted.step))


def broadcast_to(x: Any, shape: int | tuple[int, ...]) -> Array:
    sizes = tuple(map(int, shape)) if isinstance(shape, tuple | list) else (int(shape),)
    return _record(lambda ops, node: ops.broadcast(node, sizes), x)


def zeros(shape: int | tuple[int, ...]) -> Array:
    return broadcast_to(0, shape)


def ones(shape: int | tuple[int, ...]) -> Array:
    return broadcast_to(1, shape)


def pi() -> Array:
    return _primitive("pi")


def sqrt(x: Any) -> Array:
    return _primitive("sqrt", x)


def exp(x: Any) -> Array:
    return _primitive("exp", x)


def log(x: Any) -> Array:
    return _primitive("log", x)


def tanh(x: Any) -> Array:
    return _primitive("tanh", x)


def sigmoid(x: Any) -> Array:
    return _primitive("sigmoid", x)


def erf(x: Any) -> Array:
    return _primitive("erf", x)


def sin(x: Any) -> Array:
    return _primitive("sin", x)


def cos(x: Any) -> Array:
    return _primitive("cos", x)


def power(base: Any, exponent: Any) -> Array:
    return _record(lambda ops, *nodes: ops.power(*nodes), base, exponent)


def floor(x: Any) -> Array:
    return _to_integer(x, None)


def ceil(x: Any) -> Array:
    return -floor(-array(x))


def trunc(x: Any) -> Array:
    return _to_integer(x, "toward zero")


def round_half_even(x: Any) -> Array:
    """Round to an integer as Python's `round` does."""
    return _to_integer(x, "even")


def round_half_away(x: Any) -> Array:
    """Round to an integer as C's `round` does."""
    return _to_integer(x, "away")


def sign(x: Any) -> Array:
    return _record(lambda ops, node: ops.sign(node), x)


def where(condition: Any, yes: Any, no: Any) -> Array:
    """Choose cell by cell. What is undefined in the branch not taken does no harm."""
    return _record(lambda ops, *nodes: ops.choose(*nodes), condition, yes, no)


def maximum(a: Any, b: Any) -> Array:
    return _primitive("larger", a, b)


def minimum(a: Any, b: Any) -> Array:
    return -maximum(-array(a), -array(b))


def clip(x: Any, low: Any, high: Any) -> Array:
    """Either bound may be None."""
    raised = array(x) if low is None else maximum(x, low)
    return raised if high is None else minimum(raised, high)


def stack(arrays: Iterable[Any], axis: int = 0) -> Array:
    return _record(lambda ops, *nodes: ops.join(ops.np.stack, nodes, axis), *arrays)


def concatenate(arrays: Iterable[Any], axis: int = 0) -> Array:
    return _record(lambda ops, *nodes: ops.join(ops.np.concatenate, nodes, axis), *arrays)


def sort(x: Any, axis: int | None = -1) -> Array:
    return _record(lambda ops, node: ops.along("sort", axis, node), x)


def argsort(x: Any, axis: int | None = -1) -> Array:
    """Ascending, and equal values keep their order."""
    return array(x).argsort(axis)


def take_along_axis(x: Any, indices: Any, axis: int = -1) -> Array:
    return _record(lambda ops, *nodes: ops.along("take", axis, *nodes), x, indices)


class TopK(NamedTuple):
    values: Array
    indices: Array


def top_k(x: Any, k: int) -> TopK:
    """The k largest along the last axis, largest first. The lowest index wins a tie."""
    flipped = -array(x)
    return TopK(-sort(flipped)[..., :k], argsort(flipped)[..., :k])
