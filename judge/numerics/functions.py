"""The functions that formulas call, under numpy's names.

Importing this module must not import numpy: a run whose outputs all equal checked answers loads the
problem's file, but never calls its formula.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from functools import partial
from math import inf
from typing import TYPE_CHECKING, Any, NamedTuple

from judge.numerics.numpy_names import xp

if TYPE_CHECKING:
    from judge.numerics.array import Array

# These are public, as judge.NAME.
__all__ = [
    "arange", "arccos", "arcsin", "arctan", "arctan2", "argsort", "array", "broadcast_to", "ceil", "clip",
    "concatenate", "cos", "einsum", "erf", "erfc", "exp", "exp2", "expm1", "floor", "hypot", "log", "log1p",
    "log2", "log10", "maximum", "minimum", "ones", "pad", "pi", "power", "prod", "round_half_away",
    "round_half_even", "sigmoid", "sign", "sin", "sort", "sqrt", "stack", "std", "take_along_axis", "tan",
    "tanh", "top_k", "trunc", "var", "where", "with_roundings", "zeros",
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
tanh, sigmoid, erf, erfc = _unary("tanh"), _unary("sigmoid"), _unary("erf"), _unary("erfc")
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


def where(condition: Any, yes: Any, no: Any) -> Array:
    """Choose cell by cell. What is undefined in the branch not taken does no harm."""
    return _record(lambda ops, *nodes: ops.choose(*nodes), condition, yes, no)


def maximum(a: Any, b: Any) -> Array:
    return _primitive("larger", a, b)


def minimum(a: Any, b: Any) -> Array:
    return -maximum(-array(a), -array(b))


def sort(x: Any, axis: int | None = -1, kind: object = None, *, stable: object = None) -> Array:
    return _record(lambda ops, node: ops.along(ops.primitives.SORT, axis, node), x)


def argsort(x: Any, axis: int | None = -1, kind: object = None, *, stable: object = None) -> Array:
    """Ascending, and equal values keep their order, whatever the kind."""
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
    return _record(lambda ops, *nodes: ops.solve(*nodes), a, b)


def _composed(name: str) -> Callable[..., Array]:
    """Export the registry's entry of this name."""

    def function(*args: Any, **options: Any) -> Array:
        return array(getattr(xp, name)(*args, **options))

    function.__name__ = function.__qualname__ = name
    return function


exp2, sign, clip, var, std = map(_composed, ("exp2", "sign", "clip", "var", "std"))
stack, concatenate, pad, einsum, norm = map(
    _composed, ("stack", "concatenate", "pad", "einsum", "linalg_norm")
)


def _on_arrays(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *args: function(*map(array, args))


def _method(name: str, a: Any, *args: Any, **options: Any) -> Array:
    return getattr(array(a), name)(*args, **options)  # type: ignore[no-any-return]


prod = partial(_method, "prod")


def _movement(function: Callable[..., Any], *values: Any) -> Any:
    from judge.numerics.array import moved

    return moved(function, values)


def _estimate(x: Any) -> Any:
    """In plain floats, for a choice that does not change the result."""
    from judge.numerics.passes import simulate

    return simulate([array(x).node])[0]


def _is_nan(x: Any) -> Any:
    """A formula has undefined values, but none that it could test for."""
    import numpy as np

    return np.zeros(array(x).shape, bool)


_OPERATORS: dict[str, Callable[..., Any]] = {
    "add": operator.add, "subtract": operator.sub, "multiply": operator.mul, "divide": operator.truediv,
    "floor_divide": operator.floordiv, "matmul": operator.matmul, "negative": operator.neg, "absolute": abs,
    "less": operator.lt, "less_equal": operator.le, "greater": operator.gt, "greater_equal": operator.ge,
    "equal": operator.eq, "not_equal": operator.ne, "invert": operator.invert,
    "bitwise_and": operator.and_, "bitwise_or": operator.or_, "signbit": lambda x: x < 0,
    "isinf": lambda x: (x == inf) | (x == -inf) if x.node.holds_infinity else _is_nan(x),
    "isfinite": lambda x: ~xp.isinf(x),
    "shape": lambda x: x.shape, "ndim": lambda x: x.ndim, "size": lambda x: x.size,
    "zeros_like": lambda x: zeros(x.shape), "ones_like": lambda x: ones(x.shape),
}  # fmt: skip
_COMPOSED = {"exp2", "sign", "clip", "var", "std", "stack", "concatenate", "pad", "einsum"}
xp.enter({name: globals()[name] for name in __all__ if name not in _COMPOSED})
xp.enter({name: _on_arrays(function) for name, function in _OPERATORS.items()})
xp.enter({name: partial(_method, name) for name in ("sum", "max", "min", "argmax", "argmin", "cumsum")})
xp.enter({"asarray": array, "rint": round_half_even, "linalg_solve": solve, "isnan": _is_nan})
xp.enter({"movement": _movement, "estimate": _estimate})
