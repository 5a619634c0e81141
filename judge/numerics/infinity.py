"""Infinity as a mask, as in exp(where(visible, score, -inf) - peak).

No pass knows infinity. Before one runs, each value that may be infinite is split into a finite part and a
sign, which is 1 or -1 at the infinite cells. What no rule here covers is undefined at those cells.
"""

from collections.abc import Callable
from typing import NamedTuple
from weakref import WeakKeyDictionary

from judge.numerics import primitives as table
from judge.numerics.array import Array, as_node
from judge.numerics.functions import array, exp, maximum, sigmoid, sign, where
from judge.numerics.graph import Node, Primitive, ancestry, attributed_to
from judge.numerics.operations import broadcast, number


class _Split(NamedTuple):
    value: Array  # means nothing where the sign is not 0
    sign: Array

    def finite(self) -> Array:
        return _defined_if(self.sign == 0, self.value)


# Kept, so that the values of one formula go on sharing their steps.
_splits: WeakKeyDictionary[Node, _Split] = WeakKeyDictionary()


def without_infinity(root: Node) -> Node:
    """The same value where it is finite, and undefined elsewhere."""
    if not root.holds_infinity:
        return root
    split = _split_of(root)
    with attributed_to(root.source):
        return split.finite().node


def finite_part(root: Node) -> tuple[Node, Node | None]:
    """The value with 0 at its infinite cells, and their signs if it may have any."""
    if not root.holds_infinity:
        return root, None
    value, signs = _split_of(root)
    return where(signs == 0, value, 0).node, signs.node


def _split_of(root: Node) -> _Split:
    for node in ancestry([root]):
        if node.holds_infinity and node not in _splits:
            args = [_splits[a] if a.holds_infinity else _Split(Array(a), array(0)) for a in node.args]
            with attributed_to(node.source):
                value, signs = _split(node, args)
                _splits[node] = _Split(*(Array(broadcast(each.node, node.shape)) for each in (value, signs)))
    return _splits[root]


def _defined_if(condition: Array, value: Array) -> Array:
    if condition.node.known is not None and condition.node.known.all():
        return value
    return where(condition, value, array(0) / 0)


def _split(node: Node, args: list[_Split]) -> tuple[Array, Array]:
    def applied(*arrays: Array) -> Array:
        return Array(node.op(*map(as_node, arrays), detail=node.detail))

    if node.op is table.INFINITY:
        return array(0), array(1)
    args = [_Split(each.value, Array(broadcast(each.sign.node, each.value.node.shape))) for each in args]
    if node.op in (table.MOVE, table.NEG):
        return applied(*(Array(number(each.value.node)) for each in args)), applied(*(a.sign for a in args))
    if node.op.is_identity:
        return applied(args[0].value, *(each.finite() for each in args[1:])), args[0].sign
    if node.op in _RULES and not all(_is_finite(each) for each in args):
        return _RULES[node.op](*args)
    return applied(*(each.finite() for each in args)), array(0)


def _is_finite(split: _Split) -> bool:
    return split.sign.node.known is not None and not split.sign.node.known.any()


def _added(a: _Split, b: _Split) -> tuple[Array, Array]:
    total = a.sign + b.sign
    return _defined_if(a.sign * b.sign >= 0, a.value + b.value), sign(total)


def _multiplied(a: _Split, b: _Split) -> tuple[Array, Array]:
    is_finite = (a.sign == 0) & (b.sign == 0)
    left, right = (where(each.sign == 0, sign(each.value), each.sign) for each in (a, b))
    signs = where(is_finite, 0, left * right)
    return _defined_if(is_finite | (signs != 0), a.value * b.value), signs


def _divided(a: _Split, b: _Split) -> tuple[Array, Array]:
    value = where(b.sign == 0, a.value / b.value, _defined_if(a.sign == 0, array(0)))
    return value, where((a.sign == 0) | (b.sign != 0), 0, a.sign * sign(b.value))


def _larger(a: _Split, b: _Split) -> tuple[Array, Array]:
    value = where(a.sign == b.sign, maximum(a.value, b.value), where(a.sign > b.sign, a.value, b.value))
    return value, maximum(a.sign, b.sign)


def _largest(rows: _Split, mask: _Split) -> tuple[Array, Array]:
    top = rows.sign.max(-1, keepdims=True, where=mask.value)
    return rows.value.max(-1, where=mask.value & (rows.sign == top)), top[..., 0]


def _order(rows: _Split) -> Array:
    """By value, and then stably by sign."""
    by_value = Array(table.STABLE_ARGSORT(where(rows.sign == 0, rows.value, 0).node))
    return _taken(by_value, Array(table.STABLE_ARGSORT(_taken(rows.sign, by_value).node)))


def _taken(rows: Array, indices: Array) -> Array:
    return Array(table.TAKE(rows.node, indices.node))


def _picked(rows: _Split, indices: Array) -> tuple[Array, Array]:
    return _taken(rows.value, indices), _taken(rows.sign, indices)


def _compared(test: Callable[[Array, Array], Array], a: _Split, b: _Split) -> tuple[Array, Array]:
    return where((a.sign == 0) & (b.sign == 0), test(a.value, b.value), test(a.sign, b.sign)), array(0)


_RULES: dict[Primitive, Callable[..., tuple[Array, Array]]] = {
    table.ADD: _added,
    table.MUL: _multiplied,
    table.DIV: _divided,
    table.WHERE: lambda c, a, b: (where(c.value, a.value, b.value), where(c.value, a.sign, b.sign)),
    table.LARGER: _larger,
    table.MAX: _largest,
    table.ARGSORT: lambda rows: (_order(rows), array(0)),
    table.STABLE_ARGSORT: lambda rows: (_order(rows), array(0)),
    table.SORT: lambda rows: _picked(rows, _order(rows)),
    table.TAKE: lambda rows, indices: _picked(rows, indices.finite()),
    table.LESS: lambda a, b: _compared(lambda x, y: x < y, a, b),
    table.EQUAL: lambda a, b: _compared(lambda x, y: x == y, a, b),
    table.EXP: lambda a: (where(a.sign == 0, exp(a.value), 0), maximum(a.sign, 0)),
    table.SIGMOID: lambda a: (where(a.sign == 0, sigmoid(a.value), maximum(a.sign, 0)), array(0)),
}
