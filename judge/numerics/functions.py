"""The functions that formulas call, under numpy's names.

Importing this module must not import numpy: a run whose outputs all equal checked answers loads the
problem's file, but never calls its formula.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from math import inf
from typing import TYPE_CHECKING, Any, NamedTuple

from judge.errors import AuthorError
from judge.numerics.numpy_names import FUNCTIONS

if TYPE_CHECKING:
    from judge.numerics.array import Array
    from judge.numerics.operations import Axis

# These are public, as judge.NAME.
__all__ = [
    "arange", "arccos", "arcsin", "arctan", "arctan2", "argsort", "array", "broadcast_to", "ceil", "clip",
    "concatenate", "cos", "einsum", "erf", "exp", "exp2", "expm1", "floor", "hypot", "log", "log1p", "log2",
    "log10", "maximum", "minimum", "ones", "pad", "pi", "power", "prod", "round_half_away", "round_half_even",
    "sigmoid", "sign", "sin", "sort", "sqrt", "stack", "std", "take_along_axis", "tan", "tanh", "top_k",
    "trunc", "var", "where", "with_roundings", "zeros",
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


def _primitive(name: str, *values: Any) -> Array:
    return _record(lambda ops, *nodes: ops.arithmetic(ops.primitives.TABLE[name], *nodes), *values)


def _unary(name: str) -> Callable[..., Array]:
    """Export the table's entry of this name."""

    def function(x: Any) -> Array:
        from judge.numerics import operations, primitives

        op = primitives.TABLE[name]
        apply = operations.to_integer if op.kind == "int" else operations.arithmetic
        return _record(lambda _, node: apply(op, node), x)

    function.__name__ = function.__qualname__ = name
    return function


sqrt, exp, expm1 = _unary("sqrt"), _unary("exp"), _unary("expm1")
log, log1p, log2, log10 = _unary("log"), _unary("log1p"), _unary("log2"), _unary("log10")
sin, cos, tan = _unary("sin"), _unary("cos"), _unary("tan")
arcsin, arccos, arctan = _unary("arcsin"), _unary("arccos"), _unary("arctan")
tanh, sigmoid, erf = _unary("tanh"), _unary("sigmoid"), _unary("erf")
floor, trunc = _unary("floor"), _unary("trunc")
round_half_even, round_half_away = _unary("round_half_even"), _unary("round_half_away")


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


def exp2(x: Any) -> Array:
    return power(2, x)


def arctan2(y: Any, x: Any) -> Array:
    return _primitive("arctan2", y, x)


def hypot(a: Any, b: Any) -> Array:
    return _primitive("hypot", a, b)


def with_roundings(x: Any, count: Any) -> Array:
    """The same value, for a step that sound programs compute with so many more roundings."""
    return _primitive("with_roundings", x, count)


def power(base: Any, exponent: Any) -> Array:
    return _record(lambda ops, *nodes: ops.power(*nodes), base, exponent)


def ceil(x: Any) -> Array:
    return -floor(-array(x))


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
    return array(x).clip(low, high)


def stack(arrays: Iterable[Any], axis: int = 0) -> Array:
    return _record(lambda ops, *nodes: ops.join(ops.np.stack, nodes, axis), *arrays)


def concatenate(arrays: Iterable[Any], axis: int = 0) -> Array:
    return _record(lambda ops, *nodes: ops.join(ops.np.concatenate, nodes, axis), *arrays)


def pad(x: Any, pad_width: Any, mode: str = "constant", *, constant_values: Any = 0) -> Array:
    from judge.numerics import compositions

    return _record(lambda _, node, fill: compositions.pad(node, pad_width, mode, fill), x, constant_values)


def einsum(subscripts: str, *operands: Any, optimize: object = None) -> Array:
    """The range allows for any order, so `optimize` changes nothing."""
    from judge.numerics import compositions

    return _record(lambda _, *nodes: compositions.einsum(subscripts, nodes), *operands)


def prod(x: Any, axis: Axis = None, **options: Any) -> Array:
    return array(x).prod(axis, **options)


def var(x: Any, axis: Axis = None, **options: Any) -> Array:
    return array(x).var(axis, **options)


def std(x: Any, axis: Axis = None, **options: Any) -> Array:
    return array(x).std(axis, **options)


def sort(x: Any, axis: int | None = -1) -> Array:
    return _record(lambda ops, node: ops.along(ops.primitives.SORT, axis, node), x)


def argsort(x: Any, axis: int | None = -1) -> Array:
    """Ascending, and equal values keep their order."""
    return array(x).argsort(axis)


def take_along_axis(x: Any, indices: Any, axis: int = -1) -> Array:
    return _record(lambda ops, *nodes: ops.along(ops.primitives.TAKE, axis, *nodes), x, indices)


class TopK(NamedTuple):
    values: Array
    indices: Array


def top_k(x: Any, k: int) -> TopK:
    """The k largest along the last axis, largest first. The lowest index wins a tie."""
    flipped = -array(x)
    return TopK(-sort(flipped)[..., :k], argsort(flipped)[..., :k])


def solve(a: Any, b: Any) -> Array:
    """Return x with a @ x = b."""
    from judge.numerics import compositions

    return _record(lambda _, *nodes: compositions.solve(*nodes), a, b)


def norm(x: Any, ord: Any = None, axis: Axis = None, keepdims: bool = False) -> Array:
    """Any of numpy's norms that needs no singular values."""
    sizes: Array = abs(array(x))
    if not isinstance(ord, int | float | str | None):
        raise AuthorError("the order of a norm is a plain number. Write (abs(x) ** p).sum() ** (1 / p)")
    order = float(ord) if isinstance(ord, int | float) else ord
    axes = tuple(range(sizes.ndim)) if axis is None else axis if isinstance(axis, tuple) else (axis,)
    if order is None or (order, len(axes)) in ((2, 1), ("fro", 2)):
        return sqrt((sizes * sizes).sum(axes, keepdims=keepdims))
    if len(axes) == 2 and order in (1, -1, inf, -inf):
        sizes = sizes.sum(axes[0] if abs(order) == 1 else axes[1], keepdims=True)
    elif len(axes) != 1 or not isinstance(order, float):
        raise AuthorError(
            f"formulas have no norm of order {ord!r} over {len(axes)} axes. A matrix has 'fro', 1 and inf"
        )
    elif order == 0:
        return (sizes != 0).sum(axes, keepdims=keepdims)
    elif abs(order) != inf:
        total: Array = (sizes**ord).sum(axes, keepdims=keepdims)
        return total if order == 1 else total ** (1 / array(ord))
    return (sizes.max if order > 0 else sizes.min)(axes, keepdims=keepdims)


FUNCTIONS.update({name: globals()[name] for name in __all__})
FUNCTIONS.update({"linalg.norm": norm, "linalg.solve": solve})
