"""numpy's operations, spelled in the table's primitives."""

import operator
from collections.abc import Callable, Sequence
from decimal import Decimal
from math import log10, prod
from numbers import Integral
from typing import Any

import numpy as np

from judge.errors import AuthorError
from judge.numerics import primitives
from judge.numerics.decimals import Decimals, plain
from judge.numerics.floats import Objects, Shape
from judge.numerics.graph import MAX_KNOWN, Kind, Node, Primitive
from judge.numerics.layouts import Movement, common_shape
from judge.numerics.primitives import ADD, DIV, EQUAL, MUL, NEG, SUM, WHERE

Axis = int | tuple[int, ...] | None

# Constants are written out in full, so 1e-999999999 would never finish.
MAX_CONSTANT_DIGITS = 1000


def integers(values: Objects) -> Node:
    kind: Kind = "bool" if values.dtype == bool else "int"
    return Node(primitives.CONSTANT, (), values.shape, kind, None, values, bool(np.all(values >= 0)), True)


def data(values: Decimals, kind: Kind = "real", *, is_input: bool = False) -> Node:
    op = primitives.INPUT if is_input else primitives.CONSTANT
    # The sign bit survives when a tiny negative number underflows.
    return Node(op, (), values.shape, kind, values, never_negative=not np.signbit(values.nearest).any())


def whole(value: int) -> Node:
    if abs(value) < MAX_KNOWN:
        return integers(np.asarray(value, None if abs(value) < 2**62 else object))
    _check_length(value.bit_length() * log10(2))
    return data(Decimals([str(value)], ()), "int")


def decimal(value: Decimal) -> Node:
    if value.is_nan():
        raise AuthorError("nan is no number. To mask, write where(mask, x, 0), or where(mask, x, -inf)")
    if value.is_infinite():
        infinity = Node(primitives.INFINITY, (), (), "real", holds_infinity=True)
        return infinity if value > 0 else NEG(infinity)
    _check_length(abs(value.adjusted()))
    _check_length(len(value.as_tuple().digits))
    return data(Decimals([plain(value)], ()))


def _check_length(digits: float) -> None:
    if digits > MAX_CONSTANT_DIGITS:
        raise AuthorError(f"a constant of {digits:,.0f} digits is over the limit of {MAX_CONSTANT_DIGITS:,}")


def move(node: Node, function: Callable[..., Any], *arguments: Any) -> Node:
    return _moved(Movement(function, arguments), node)


def move_all(function: Callable[..., Any], nodes: Sequence[Node]) -> Node:
    """`function` takes one array for each node."""
    if len({each.kind for each in nodes}) > 1:
        nodes = [number(each) for each in nodes]
    return _moved(Movement(function, ()), *nodes)


def _moved(movement: Movement, *nodes: Node) -> Node:
    try:
        return primitives.MOVE(*nodes, detail=movement)
    except (ValueError, IndexError) as error:
        raise AuthorError(
            f"{error} (the shape is {' and '.join(str(each.shape) for each in nodes)})"
        ) from None


def broadcast(node: Node, shape: Shape) -> Node:
    return node if node.shape == shape else move(node, np.broadcast_to, shape)


def reshape(node: Node, shape: Shape) -> Node:
    return node if node.shape == shape else move(node, np.ndarray.reshape, shape)


def index(node: Node, *parts: Any) -> Node:
    return move(node, operator.getitem, parts)


def number(node: Node) -> Node:
    """Turn truth values into 0 and 1, as numpy does in arithmetic."""
    return WHERE(node, whole(1), whole(0)) if node.kind == "bool" else node


def arithmetic(op: Primitive, *nodes: Node) -> Node:
    return op(*map(number, nodes))


def subtract(left: Node, right: Node) -> Node:
    return arithmetic(ADD, left, arithmetic(NEG, right))


def truth(node: Node) -> Node:
    return node if node.kind == "bool" else negate(EQUAL(node, whole(0)))


def choose(condition: Node, yes: Node, no: Node) -> Node:
    if yes.kind != no.kind:
        yes, no = number(yes), number(no)
    return WHERE(truth(condition), yes, no)


def negate(condition: Node) -> Node:
    return choose(condition, whole(False), whole(True))


def logical(node: Node) -> Node:
    """Check an operand of &, | or ~, which on integers would mean bit operations in numpy."""
    if node.kind != "bool":
        raise AuthorError(
            "&, | and ~ join conditions, not numbers. Put comparisons in brackets, as in (a < b) & (c != 0), "
            "and use % and // for bits"
        )
    return node


def to_integer(op: Primitive, node: Node) -> Node:
    return op(node) if node.kind == "real" else number(node)


def floor_divide(top: Node, bottom: Node) -> Node:
    top, bottom = number(top), number(bottom)
    if top.kind == bottom.kind == "int":
        return primitives.QUOTIENT(top, bottom)
    return primitives.FLOOR(DIV(top, bottom))


def power(base: Node, exponent: Node) -> Node:
    base, exponent = number(base), number(exponent)
    if exponent.known is not None and exponent.known.dtype != object:
        return _whole_power(base, exponent.known)
    if exponent.op is primitives.CONSTANT and exponent.known is None and exponent.shape == ():
        text = exponent.detail.tokens.item()
        if "." not in text and abs(int(text)) < 2**62:
            return power(base, whole(int(text)))
        if text in ("0.5", "-0.5"):
            root = primitives.SQRT(base)
            return root if text == "0.5" else DIV(whole(1), root)
    return primitives.POW(base, exponent)


def _whole_power(base: Node, exponent: Objects) -> Node:
    def where(mask: Any, yes: Node, no: Node) -> Node:
        return yes if mask.all() else choose(integers(np.asarray(mask)), yes, no)

    shape = common_shape(base.shape, exponent.shape)
    result, remaining = None, np.abs(exponent)
    while remaining.any():
        if (remaining & 1).any():
            factor = where(remaining & 1 == 1, base, whole(1))
            result = factor if result is None else MUL(result, factor)
        base, remaining = MUL(base, base), remaining >> 1
    result = result or whole(1)
    if (exponent < 0).any():
        result = where(exponent < 0, DIV(whole(1), result), result)
    return broadcast(result, shape)


def reduce(op: Primitive, node: Node, axis: Axis, keepdims: bool, mask: Node | None = None) -> Node:
    """Apply SUM, PROD or MAX over any axes, or STABLE_ARGSORT for the place of the least."""
    node = number(node)
    shape = node.shape
    axes = axes_of(shape, axis)
    kept = tuple(size for at, size in enumerate(shape) if at not in axes)
    length = prod(shape[at] for at in axes)

    def rows(source: Node) -> Node:
        source = broadcast(source, shape)
        last = tuple(range(len(kept), len(shape)))
        return reshape(source if axes == last else move(source, np.moveaxis, axes, last), (*kept, length))

    if op in (SUM, primitives.PROD):
        neutral = whole(0 if op is SUM else 1)
        result = op(rows(node if mask is None else choose(mask, node, neutral)))
    elif not length:
        raise AuthorError(f"an empty axis has no largest or least value (the shape is {shape})")
    elif op is primitives.MAX:
        result = op(rows(node), rows(truth(mask or whole(True))))
    else:
        result = index(op(rows(node)), ..., 0)
    return reshape(result, tuple(1 if i in axes else n for i, n in enumerate(shape))) if keepdims else result


def axes_of(shape: Shape, axis: Axis) -> tuple[int, ...]:
    given = range(len(shape)) if axis is None else axis if isinstance(axis, tuple) else (axis,)
    if not all(isinstance(each, Integral) for each in given):
        raise AuthorError(f"an axis is an integer, or a tuple of them, not {axis!r}")
    if any(not -len(shape) <= each < len(shape) for each in given):
        raise AuthorError(f"an array of shape {shape} has no axis {axis}")
    if len(axes := {each % len(shape) for each in given}) < len(given):
        raise AuthorError(f"{axis} names one axis twice")
    return tuple(sorted(axes))


def along(op: Primitive, axis: int | None, *nodes: Node) -> Node:
    """Apply CUMSUM, SORT, ARGSORT or TAKE along one axis, or along the flattened array."""
    if axis is None:
        return along(op, -1, *(reshape(each, (prod(each.shape),)) for each in nodes))
    rows = [move(number(each), np.moveaxis, axis, -1) for each in nodes]
    if op is primitives.TAKE:
        if nodes[1].kind != "int":
            raise AuthorError("indices must be integers: use argsort, argmax, floor or a rounding")
        if len(nodes[0].shape) != len(nodes[1].shape):
            raise AuthorError(
                f"indices of shape {nodes[1].shape} need as many axes as the array of shape "
                f"{nodes[0].shape}. Add one with [:, None], or use keepdims=True"
            )
        if not rows[0].shape[-1]:
            raise AuthorError(f"there is nothing to take from an empty axis (the shape is {nodes[0].shape})")
        lead = common_shape(*(each.shape[:-1] for each in rows))
        rows = [broadcast(each, (*lead, each.shape[-1])) for each in rows]
    return move(op(*rows), np.moveaxis, -1, axis)


def take(node: Node, indices: Node, axis: int) -> Node:
    (axis,) = axes_of(node.shape, axis)
    line = tuple(prod(indices.shape) if at == axis else 1 for at in range(len(node.shape)))
    taken = along(primitives.TAKE, axis, node, reshape(indices, line))
    return reshape(taken, node.shape[:axis] + indices.shape + node.shape[axis + 1 :])


def matmul(left: Node, right: Node) -> Node:
    if not left.shape or not right.shape or left.shape[-1] != right.shape[-min(2, len(right.shape))]:
        raise AuthorError(
            f"shapes {left.shape} and {right.shape} do not fit a matrix product. Is a .T missing?"
        )
    rows = number(left) if len(left.shape) > 1 else index(number(left), None)
    columns = number(right) if len(right.shape) > 1 else index(number(right), ..., None)
    product = primitives.MATMUL(rows, columns)
    if len(left.shape) == 1:
        product = index(product, ..., 0, slice(None))
    return product if len(right.shape) > 1 else index(product, ..., 0)


def solve(matrix: Node, right: Node) -> Node:
    """As in numpy 2: `right` is one vector if it has one axis, and otherwise a stack of matrices."""
    columns = index(right, ..., None) if len(right.shape) == 1 else right
    if not right.shape or matrix.shape[-2:] != (columns.shape[-2],) * 2:
        raise AuthorError(
            f"solve needs a square matrix and a right side with as many rows, not the shapes {matrix.shape} "
            f"and {right.shape}. For a stack of vectors, write b[..., None]"
        )
    lead = common_shape(matrix.shape[:-2], columns.shape[:-2])
    stacks = [broadcast(number(each), lead + each.shape[-2:]) for each in (matrix, columns)]
    rows = [reshape(each, (*lead, prod(each.shape[-2:]))) for each in stacks]
    solved = primitives.SOLVE(*rows) if prod(rows[1].shape) else rows[1]
    return reshape(solved, lead + right.shape[-2:])
