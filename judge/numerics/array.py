"""The array that formulas compute with. It looks like numpy's, and records a graph."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from contextvars import ContextVar
from copy import copy
from decimal import Decimal, InvalidOperation
from fractions import Fraction
from functools import partial
from typing import Any, NoReturn

import numpy as np

from judge.errors import AuthorError
from judge.numerics import operations as ops
from judge.numerics.floats import Shape
from judge.numerics.graph import Node, Primitive, decide
from judge.numerics.numpy_names import call_by_name, xp
from judge.numerics.operations import Axis
from judge.numerics.precisions import FLOAT64
from judge.numerics.primitives import (
    ABS,
    ADD,
    ARGSORT,
    CUMSUM,
    DIV,
    EQUAL,
    FLOOR,
    LESS,
    MAX,
    MUL,
    NEG,
    PROD,
    STABLE_ARGSORT,
    SUM,
    TRUNC,
)

Binary = Callable[[Node, Node], Node]

# Python's own arithmetic leaves 15 to 17 digits, and as few as this only about once in 10,000 times.
_LITERAL_DIGITS = 12
# A kernel's range needs no true value, so its reference may well compute a constant in floats.
TAKES_ANY_FLOAT = ContextVar("takes_any_float", default=False)


def as_node(value: Any) -> Node:
    """Take any constant at its exact decimal value."""
    if isinstance(value, Array):
        return value.node
    if isinstance(value, np.ndarray | np.generic):
        if value.dtype.kind in "biu" and np.abs(value, dtype=float).max(initial=0) < 2.0**62:
            # A copy, since the author may go on to change the original.
            return ops.integers(np.array(value, bool if value.dtype == bool else np.int64))
        return as_node(value.tolist())
    if isinstance(value, int):
        return ops.whole(value if isinstance(value, bool) else int(value))
    if isinstance(value, Fraction):
        return DIV(ops.whole(value.numerator), ops.whole(value.denominator))
    if isinstance(value, list | tuple | range):
        nodes = [as_node(each) for each in value]
        return ops.move_all(lambda *parts: np.stack(parts), nodes) if nodes else as_node(np.arange(0))
    if isinstance(value, float) and _looks_rounded(value) and not TAKES_ANY_FLOAT.get():
        raise AuthorError(
            f"{value!r} looks like the rounded result of Python's own arithmetic. Compute it with judge's "
            f"functions (sqrt(n), pi(), array(0.1) * n, array(1) / 3), or write array('{value!r}') if you "
            "mean these digits"
        )
    if isinstance(value, float | str | Decimal):
        try:
            return ops.decimal(Decimal(str(value)))
        except InvalidOperation:
            pass
    raise AuthorError(f"{value!r} is not a number or an array")


def _looks_rounded(value: float) -> bool:
    digits = repr(value).partition("e")[0].replace(".", "").strip("-0")
    return len(digits) > _LITERAL_DIGITS and not (
        len(digits) <= FLOAT64.digits and Decimal(repr(value)) == Decimal(value)
    )


def _method(function: Binary, *, swap: bool = False) -> Callable[[Any, Any], Array]:
    def method(self: Any, other: Any) -> Array:
        left, right = as_node(self), as_node(other)
        return Array(function(right, left) if swap else function(left, right))

    return method


def _both(function: Binary) -> tuple[Callable[[Any, Any], Array], Callable[[Any, Any], Array]]:
    return _method(function), _method(function, swap=True)


def _primitive(op: Primitive) -> Binary:
    return lambda left, right: ops.arithmetic(op, left, right)


def _not(op: Primitive) -> Binary:
    return lambda left, right: ops.negate(ops.arithmetic(op, left, right))


_power = _method(ops.power)
# These methods of numpy's change their array, unlike its functions.
_IN_PLACE = ("sort", "resize")


class Array:
    """An array of real numbers, integers or truth values inside a formula."""

    __slots__ = ("node",)

    def __init__(self, node: Node) -> None:
        self.node = node

    __add__, __radd__ = _both(_primitive(ADD))
    __sub__, __rsub__ = _both(ops.subtract)
    __mul__, __rmul__ = _both(_primitive(MUL))
    __truediv__, __rtruediv__ = _both(_primitive(DIV))
    __floordiv__, __rfloordiv__ = _both(ops.floor_divide)
    __mod__, __rmod__ = _both(lambda a, b: ops.subtract(a, ops.arithmetic(MUL, ops.floor_divide(a, b), b)))
    __pow__, __rpow__ = _both(ops.power)
    __matmul__, __rmatmul__ = _both(ops.matmul)
    __and__, __rand__ = _both(lambda a, b: ops.choose(ops.logical(a), ops.logical(b), ops.whole(False)))
    __or__, __ror__ = _both(lambda a, b: ops.choose(ops.logical(a), ops.whole(True), ops.logical(b)))
    __lt__, __gt__ = _both(_primitive(LESS))
    __ge__, __le__ = _both(_not(LESS))
    __eq__ = _method(_primitive(EQUAL))  # type: ignore[assignment]
    __ne__ = _method(_not(EQUAL))  # type: ignore[assignment]

    def __neg__(self) -> Array:
        return Array(ops.arithmetic(NEG, self.node))

    def __pos__(self) -> Array:
        return self

    def __abs__(self) -> Array:
        return Array(ops.arithmetic(ABS, self.node))

    def __invert__(self) -> Array:
        return Array(ops.negate(ops.logical(self.node)))

    @property
    def shape(self) -> Shape:
        return self.node.shape if TAKES_ANY_FLOAT.get() else tuple(map(Size, self.node.shape))

    @property
    def ndim(self) -> int:
        return len(self.node.shape)

    @property
    def size(self) -> int:
        return math.prod(self.shape) if TAKES_ANY_FLOAT.get() else Size(math.prod(self.node.shape))

    @property
    def dtype(self) -> Any:
        return np.dtype({"bool": bool, "int": int, "real": float}[self.node.kind])

    @property
    def T(self) -> Array:
        return self.transpose()

    def transpose(self, *axes: Any) -> Array:
        return _View(self, lambda node: ops.move(node, np.ndarray.transpose, *axes))

    def swapaxes(self, first: int, second: int) -> Array:
        return _View(self, lambda node: ops.move(node, np.ndarray.swapaxes, first, second))

    def reshape(self, *shape: Any) -> Array:
        return _View(self, lambda node: ops.move(node, np.ndarray.reshape, *shape))

    def ravel(self) -> Array:
        return self.reshape(-1)

    def flatten(self) -> Array:
        return self.ravel().copy()

    def copy(self) -> Array:
        return Array(self.node)

    def repeat(self, repeats: int, axis: int | None = None) -> Array:
        return Array(ops.move(self.node, np.ndarray.repeat, repeats, axis))

    def _reduce(self, op: Primitive, axis: Axis, keepdims: bool, where: Any = None) -> Array:
        return Array(
            ops.reduce(
                op, self.node, axis, keepdims, None if where is None or where is True else as_node(where)
            )
        )

    def sum(self, axis: Axis = None, *, keepdims: bool = False, where: Any = None) -> Array:
        return self._reduce(SUM, axis, keepdims, where)

    def max(self, axis: Axis = None, *, keepdims: bool = False, where: Any = None) -> Array:
        return self._reduce(MAX, axis, keepdims, where)

    def min(self, axis: Axis = None, *, keepdims: bool = False, where: Any = None) -> Array:
        return -(-self).max(axis, keepdims=keepdims, where=where)

    def prod(self, axis: Axis = None, *, keepdims: bool = False, where: Any = None) -> Array:
        return self._reduce(PROD, axis, keepdims, where)

    def argmax(self, axis: int | None = None, *, keepdims: bool = False) -> Array:
        """The lowest index wins a tie."""
        return (-self).argmin(axis, keepdims=keepdims)

    def argmin(self, axis: int | None = None, *, keepdims: bool = False) -> Array:
        """The lowest index wins a tie."""
        return self._reduce(STABLE_ARGSORT, axis, keepdims)

    def argsort(self, axis: int | None = -1) -> Array:
        """Ascending, and equal values keep their order."""
        return Array(ops.along(ARGSORT, axis, self.node))

    def cumsum(self, axis: int | None = None) -> Array:
        return Array(ops.along(CUMSUM, axis, self.node))

    def astype(self, dtype: Any, **_: Any) -> Array:
        kind = np.dtype(dtype).kind
        if kind == "b":
            return Array(ops.truth(self.node))
        return Array(ops.to_integer(TRUNC, self.node) if kind in "iu" else ops.number(self.node))

    def __getattr__(self, name: str) -> Callable[..., Array]:
        """numpy's other methods are its functions."""
        if name.startswith("_") or name in _IN_PLACE or not hasattr(np.ndarray, name) or not xp.find(name):
            raise AttributeError(f"an array in a formula has no {name!r}")
        return partial(getattr(xp, name), self)

    def __getitem__(self, index: Any) -> Array:
        parts = index if isinstance(index, tuple) else (index,)
        for axis, part in enumerate(parts):
            is_computed = isinstance(part, Array) and part.node.known is None and part.node.kind != "bool"
            if is_computed and all(map(_is_full_slice, parts[:axis] + parts[axis + 1 :])):
                taken = Array(ops.take(self.node, part.node, axis))
                if part.node.shape or not taken.node.shape:
                    return taken
                return _View(self, lambda node, at=part.node, axis=axis: ops.take(node, at, axis))  # type: ignore[misc]
        fixed = tuple(map(_fixed_index, parts))
        view = _View(self, lambda node: ops.index(node, *fixed))
        # As in numpy, a single cell is a copy, and so is what a list or a mask picks.
        return view if view.node.shape and not any(map(np.ndim, fixed)) else view.copy()

    def __setitem__(self, index: Any, value: Any) -> None:
        parts = index if isinstance(index, tuple) else (index,)
        owner, own_places = self._places()
        places = np.asarray(decide(ops.index(own_places, *map(_fixed_index, parts))))
        size, new = math.prod(owner.node.shape), ops.broadcast(as_node(value), places.shape)
        sources = np.arange(size)
        sources[places.ravel()] = size + np.arange(places.size)
        both = ops.move_all(lambda *parts: np.concatenate(parts, None), [owner.node, new])
        owner.node = ops.index(both, sources.reshape(owner.node.shape))

    def _places(self) -> tuple[Array, Node]:
        """The array that holds the cells, and where each lies in it."""
        return self, ops.integers(np.arange(math.prod(self.node.shape)).reshape(self.node.shape))

    def __len__(self) -> int:
        if not self.node.shape:
            raise TypeError("a single number has no length")
        return self.node.shape[0]

    def __iter__(self) -> Iterator[Array]:
        return (self[index] for index in range(len(self)))

    def __bool__(self) -> bool:
        if math.prod(self.node.shape) != 1:
            raise AuthorError(
                "Python's if, and, or, max and min need a single value. Write where(condition, a, b), "
                "join conditions with & and |, and use x.any(), maximum(a, b) or x.max()"
            )
        return bool(decide(ops.truth(self.node)))

    def __index__(self) -> int:
        if self.node.kind == "real" or self.node.shape:
            raise AuthorError(
                "only a single integer can be a size, an index or a loop's count. Round with floor, "
                "round_half_even or round_half_away"
            )
        return int(decide(self.node))

    def __int__(self) -> int:
        return Array(ops.to_integer(TRUNC, self.node)).__index__()

    def __floor__(self) -> int:
        return Size(Array(ops.to_integer(FLOOR, self.node)).__index__())

    def __ceil__(self) -> int:
        return -math.floor(-self)

    def __float__(self) -> NoReturn:
        raise AuthorError(
            "float() and the math module would lose the exact value. Use judge's own function, as in "
            "`from judge import exp`"
        )

    def __round__(self, digits: int | None = None) -> NoReturn:
        raise AuthorError("round() names no rule for ties. Use round_half_even or round_half_away")

    def __array__(self, *args: Any, **options: Any) -> NoReturn:
        raise AuthorError("a numpy array would lose the exact value. Use judge's array() or stack()")

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *args: Any, **options: Any) -> Any:
        name = ufunc.__name__ if method == "__call__" else f"{ufunc.__name__}.{method}"
        return call_by_name(name, args, options)

    def __array_function__(self, function: Any, types: Any, args: Any, options: Any) -> Any:
        return call_by_name(function.__name__, args, options, function.__module__)

    def __repr__(self) -> str:
        return f"<{self.node.kind} array of shape {self.node.shape}>"


class _View(Array):
    """As in numpy, it shares its cells with the array that it was cut from."""

    __slots__ = ("_base", "_cut", "_cut_from", "_node")

    def __init__(self, base: Array, cut: Callable[[Node], Node]) -> None:
        self._base, self._cut, self._cut_from, self._node = base, cut, base.node, cut(base.node)

    @property
    def node(self) -> Node:  # type: ignore[override]
        if (now := self._base.node) is not self._cut_from:
            self._cut_from, self._node = now, self._cut(now)
        return self._node

    def _places(self) -> tuple[Array, Node]:
        owner, places = self._base._places()
        return owner, self._cut(places)


def moved(function: Callable[..., Any], values: Sequence[Any]) -> Any:
    """Apply a function that only moves cells. It may give several arrays, or change its first."""
    nodes = list(map(as_node, values))
    try:
        outline = function(*(np.empty(each.shape, bool) for each in nodes))
    except (ValueError, IndexError, MemoryError) as error:
        raise AuthorError(
            f"{error} (the shape is {' and '.join(str(each.shape) for each in nodes)})"
        ) from None

    def changed(first: Any, *others: Any) -> Any:
        function(copied := first.copy(), *others)
        return copied

    def part(at: int, *arrays: Any) -> Any:
        return function(*arrays)[at]

    if outline is None:
        values[0][...] = Array(ops.move_all(changed, nodes))
        return None
    if isinstance(outline, list | tuple):
        return type(outline)(Array(ops.move_all(partial(part, at), nodes)) for at in range(len(outline)))
    return Array(ops.move_all(function, nodes))


def _fixed_index(part: Any) -> Any:
    # The passes apply the index later, when the author's list may have changed.
    if isinstance(part, slice):
        return slice(
            *(int(each) if isinstance(each, Array) else each for each in (part.start, part.stop, part.step))
        )
    if isinstance(part, Array) and part.node.kind == "real":
        raise AuthorError("indices must be integers: use argsort, argmax, floor or a rounding")
    return decide(part.node) if isinstance(part, Array) else copy(part)


def _is_full_slice(part: Any) -> bool:
    return isinstance(part, slice) and part.start is part.stop is part.step is None


def _keep_size(name: str) -> Callable[[int, Any], Any]:
    def method(self: int, other: Any) -> Any:
        if isinstance(other, float):
            return getattr(Array(as_node(self)), name)(other)
        result = getattr(int, name)(self, other)
        return result if result is NotImplemented else Size(result)

    return method


def _size_power(base: Any, exponent: Any) -> Any:
    whole = isinstance(base, int) and isinstance(exponent, int) and exponent >= 0
    if whole and base.bit_length() * exponent <= ops.MAX_CONSTANT_DIGITS:
        return Size(int(base) ** int(exponent))
    return _power(base, exponent)


class Size(int):
    """A Python integer whose `/` and `**` stay exact, so that `1 / case.n` is no float.

    A float on the left never asks the integer, so `0.1 * n` is Python's own; `as_node` refuses it if inexact.
    """

    __add__, __radd__ = _keep_size("__add__"), _keep_size("__radd__")
    __sub__, __rsub__ = _keep_size("__sub__"), _keep_size("__rsub__")
    __mul__, __rmul__ = _keep_size("__mul__"), _keep_size("__rmul__")
    __floordiv__, __rfloordiv__ = _keep_size("__floordiv__"), _keep_size("__rfloordiv__")
    __mod__, __rmod__ = _keep_size("__mod__"), _keep_size("__rmod__")
    __truediv__, __rtruediv__ = _both(_primitive(DIV))  # type: ignore[assignment]

    def __pow__(self, exponent: Any) -> Any:  # type: ignore[override]
        return _size_power(self, exponent)

    def __rpow__(self, base: Any) -> Any:  # type: ignore[override]
        return _size_power(base, self)

    def __neg__(self) -> int:
        return Size(-int(self))
