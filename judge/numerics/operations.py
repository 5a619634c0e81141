"""numpy's operations, spelled in the graph's primitives."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from math import log10, prod
from typing import Any

import numpy as np
from numpy import ndarray

from judge.errors import AuthorError
from judge.numerics.decimals import Decimals, plain
from judge.numerics.graph import Node, Shape, apply, common_shape, data, integers

Axis = int | tuple[int, ...] | None

# Constants are written out in full, so 1e-999999999 would never finish.
MAX_CONSTANT_DIGITS = 1000


def whole(value: int) -> Node:
    if abs(value) < 2**63:
        return integers(np.asarray(value))
    _check_length(value.bit_length() * log10(2))
    return data(Decimals([str(value)], ()), "int")


def decimal(value: Decimal) -> Node:
    if not value.is_finite():
        raise AuthorError(
            f"{value} is no real number. To mask, write x.max(axis, where=mask), or where(mask, x, 0)"
        )
    _check_length(abs(value.adjusted()))
    _check_length(len(value.as_tuple().digits))
    return data(Decimals([plain(value)], ()))


def _check_length(digits: float) -> None:
    if digits > MAX_CONSTANT_DIGITS:
        raise AuthorError(f"a constant of {digits:,.0f} digits is over the limit of {MAX_CONSTANT_DIGITS:,}")


def move(function: Callable[..., Any], *nodes: Node) -> Node:
    try:
        return apply("move", *nodes, detail=function)
    except (ValueError, IndexError) as error:
        raise AuthorError(
            f"{error} (the shape is {' and '.join(str(each.shape) for each in nodes)})"
        ) from None


def broadcast(node: Node, shape: Shape) -> Node:
    return node if node.shape == shape else move(lambda cells: np.broadcast_to(cells, shape), node)


def reshape(node: Node, shape: Shape) -> Node:
    return node if node.shape == shape else move(lambda cells: np.reshape(cells, shape), node)


def move_axis(node: Node, source: int, target: int) -> Node:
    return move(lambda cells: np.moveaxis(cells, source, target), node)


def number(node: Node) -> Node:
    """Turn truth values into 0 and 1, as numpy does in arithmetic."""
    return apply("where", node, whole(1), whole(0)) if node.kind == "bool" else node


def arithmetic(op: str, *nodes: Node) -> Node:
    return apply(op, *map(number, nodes))


def subtract(left: Node, right: Node) -> Node:
    return arithmetic("add", left, arithmetic("neg", right))


def truth(node: Node) -> Node:
    return node if node.kind == "bool" else negate(apply("equal", node, whole(0)))


def choose(condition: Node, yes: Node, no: Node) -> Node:
    if yes.kind != no.kind:
        yes, no = number(yes), number(no)
    return apply("where", truth(condition), yes, no)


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


def to_integer(node: Node, rule: str | None) -> Node:
    """Round down (None), "toward zero", or to the nearest with ties "even" or "away"."""
    return apply("round" if rule else "floor", node, detail=rule) if node.kind == "real" else number(node)


def sign(node: Node) -> Node:
    below, above = arithmetic("less", node, whole(0)), arithmetic("less", whole(0), node)
    return choose(below, whole(-1), number(above))


def floor_divide(top: Node, bottom: Node) -> Node:
    top, bottom = number(top), number(bottom)
    if top.kind == bottom.kind == "int":
        return apply("quotient", top, bottom)
    return apply("floor", apply("div", top, bottom))


def power(base: Node, exponent: Node) -> Node:
    base, exponent = number(base), number(exponent)
    if exponent.known is not None:
        return _whole_power(base, exponent.known)
    if exponent.op == "constant" and exponent.shape == ():
        text = exponent.detail.tokens.item()
        if "." not in text and abs(int(text)) < 2**63:
            return power(base, whole(int(text)))
        if text in ("0.5", "-0.5"):
            root = apply("sqrt", base)
            return root if text == "0.5" else apply("div", whole(1), root)
    return apply("pow", base, exponent)


def _whole_power(base: Node, exponent: ndarray[Any, Any]) -> Node:
    def where(mask: Any, yes: Node, no: Node) -> Node:
        return yes if mask.all() else choose(integers(np.asarray(mask)), yes, no)

    shape = common_shape(base.shape, exponent.shape)
    result, remaining = None, np.abs(exponent)
    while remaining.any():
        if (remaining & 1).any():
            factor = where(remaining & 1 == 1, base, whole(1))
            result = factor if result is None else apply("mul", result, factor)
        base, remaining = apply("mul", base, base), remaining >> 1
    result = result or whole(1)
    if (exponent < 0).any():
        result = where(exponent < 0, apply("div", whole(1), result), result)
    return broadcast(result, shape)


def reduce(op: str, node: Node, axis: Axis, keepdims: bool, mask: Node | None = None) -> Node:
    """Apply sum, max, min or argmax over any axes."""
    node = number(node)
    shape = node.shape
    axes = axes_of(shape, axis)
    kept = tuple(size for index, size in enumerate(shape) if index not in axes)
    length = prod(shape[index] for index in axes)
    if not length and op != "sum":
        raise AuthorError(f"{op} over an empty axis has no value (the shape is {shape})")

    def rows(source: Node) -> Node:
        source = broadcast(source, shape)
        if axes == (len(shape) - 1,):
            return source
        last = tuple(range(-len(axes), 0))
        return move(lambda cells: np.moveaxis(cells, axes, last).reshape(*kept, length), source)

    if op == "sum":
        result = apply("sum", rows(node if mask is None else choose(mask, node, whole(0))))
    elif op == "argmax":
        result = move(lambda cells: cells[..., 0], apply("argsort", apply("neg", rows(node))))
    else:
        allowed = rows(truth(mask or whole(True)))
        flip = (lambda each: apply("neg", each)) if op == "min" else (lambda each: each)
        result = flip(apply("max", flip(rows(node)), allowed))
    return reshape(result, tuple(1 if i in axes else n for i, n in enumerate(shape))) if keepdims else result


def axes_of(shape: Shape, axis: Axis) -> tuple[int, ...]:
    axes = range(len(shape)) if axis is None else axis if isinstance(axis, tuple) else (axis,)
    if any(not -len(shape) <= each < len(shape) for each in axes):
        raise AuthorError(f"an array of shape {shape} has no axis {axis}")
    return tuple(sorted({each % len(shape) for each in axes}))


def along(op: str, axis: int | None, *nodes: Node) -> Node:
    """Apply cumsum, sort, argsort or take along one axis, or along the flattened array."""
    if axis is None:
        return along(op, -1, *(reshape(each, (prod(each.shape),)) for each in nodes))
    rows = [move_axis(number(each), axis, -1) for each in nodes]
    if op == "take":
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
    return move_axis(apply(op, *rows), -1, axis)


def take(node: Node, indices: Node, axis: int) -> Node:
    (axis,) = axes_of(node.shape, axis)
    line = tuple(prod(indices.shape) if index == axis else 1 for index in range(len(node.shape)))
    taken = along("take", axis, node, reshape(indices, line))
    return reshape(taken, node.shape[:axis] + indices.shape + node.shape[axis + 1 :])


def join(function: Callable[..., Any], nodes: Sequence[Node], axis: int) -> Node:
    if len({each.kind for each in nodes}) > 1:
        nodes = [number(each) for each in nodes]
    return move(lambda *parts: function(parts, axis), *nodes)


def matmul(left: Node, right: Node) -> Node:
    if not left.shape or not right.shape or left.shape[-1] != right.shape[-min(2, len(right.shape))]:
        raise AuthorError(
            f"shapes {left.shape} and {right.shape} do not fit a matrix product. Is a .T missing?"
        )
    if len(right.shape) > 1:
        right = move_axis(right, -1, -2)
        if len(left.shape) > 1:
            left = move(lambda cells: cells[..., :, None, :], left)
            right = move(lambda cells: cells[..., None, :, :], right)
    return apply("sum", arithmetic("mul", left, right))
