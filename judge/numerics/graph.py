"""The expression graph that a formula is recorded as.

A node is one of a few primitive operations on whole arrays. Reductions work along the last axis, and every
change of shape is a `move`: a numpy function that only copies cells, so each evaluator can apply it to its
own kind of array. Operations on small known integers (sizes, masks, indices) are worked out at once.
"""

import itertools
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from math import prod
from typing import Any, Literal, TypeVar

import numpy as np

from judge.errors import AuthorError
from judge.numerics.decimals import Decimals
from judge.numerics.floats import Objects

Kind = Literal["bool", "int", "real"]
Shape = tuple[int, ...]
Value = TypeVar("Value")

# An array costs the evaluators some 100 bytes a cell, so this keeps them within a few GB.
MAX_CELLS = 1 << 24
# Products and sums of integers up to this size cannot overflow int64.
_FOLD_LIMIT = 1 << 31
_serials = itertools.count()


@dataclass(frozen=True, eq=False, slots=True)
class Node:
    op: str
    args: tuple["Node", ...] = field(repr=False)  # shared ancestors would make the text exponentially long
    shape: Shape
    kind: Kind
    detail: Any = None  # the data of a leaf, the function of a move, the rule of a rounding
    known: Objects | None = None  # the value, if it is integer and needs no evaluator
    never_negative: bool = False  # holds in floating point too, whatever the error
    serial: int = field(default_factory=_serials.__next__)

    @property
    def inputs(self) -> tuple["Node", ...]:
        """The nodes that an evaluator needs first."""
        return self.args if self.known is None else ()


def integers(values: Objects) -> Node:
    kind: Kind = "bool" if values.dtype == bool else "int"
    return Node("known", (), values.shape, kind, known=values, never_negative=bool((values >= 0).all()))


def data(values: Decimals, kind: Kind = "real", *, is_input: bool = False) -> Node:
    op = "input" if is_input else "constant"
    # The sign bit survives when a tiny negative number underflows.
    return Node(op, (), values.shape, kind, values, never_negative=not np.signbit(values.nearest).any())


_FOLDS: dict[str, Callable[..., Any]] = {
    "add": np.add,
    "mul": np.multiply,
    "neg": np.negative,
    "abs": np.abs,
    "quotient": lambda top, bottom: top // bottom if bottom.all() else None,
    "larger": np.maximum,
    "less": np.less,
    "equal": np.equal,
    "where": np.where,
    "sum": lambda values: values.sum(-1),
    "cumsum": lambda values: values.cumsum(-1),
    "max": lambda values, mask: values.max(-1) if mask.all() else None,
}
_MAY_OVERFLOW = {"add", "mul", "sum", "cumsum"}
_KEEP_KIND = {"add", "mul", "neg", "abs", "quotient", "larger", "sum", "cumsum", "sort", "move"}
_KEEP_SIGN = {"add", "mul", "div", "quotient", "sum", "cumsum", "sort", "move", "floor", "round"}
_NEVER_NEGATIVE = {"abs", "sqrt", "exp", "sigmoid", "argsort", "less", "equal", "pi"}


def apply(op: str, *args: Node, detail: Any = None) -> Node:
    """Record one primitive operation."""
    shape = _shape(op, args, detail)
    check_size(shape)
    carriers = {"where": args[1:], "max": args[:1], "take": args[:1]}.get(op, args)
    kind: Kind = "real"
    if op in ("less", "equal"):
        kind = "bool"
    elif op in ("floor", "round", "argsort"):
        kind = "int"
    elif op in _KEEP_KIND or carriers is not args:
        kinds = {each.kind for each in carriers}
        kind = "real" if "real" in kinds else "int" if "int" in kinds else "bool"
    never_negative = (
        op in _NEVER_NEGATIVE
        or (op == "mul" and args[0] is args[1])
        or (op == "pow" and args[0].never_negative)
        or (op == "larger" and any(each.never_negative for each in args))
        or ((op in _KEEP_SIGN or carriers is not args) and all(each.never_negative for each in carriers))
    )
    return Node(op, args, shape, kind, detail, _fold(op, args, detail), never_negative)


def check_size(shape: Shape) -> None:
    if prod(shape) > MAX_CELLS:
        raise AuthorError(f"an array of shape {shape} is over the limit of {MAX_CELLS:,} cells")


def _shape(op: str, args: Sequence[Node], detail: Any) -> Shape:
    if op == "move":
        return tuple(detail(*(np.empty(each.shape, bool) for each in args)).shape)
    if op in ("sum", "max"):
        return args[0].shape[:-1]
    if op == "take":
        return args[1].shape
    return common_shape(*(each.shape for each in args))


def common_shape(*shapes: Shape) -> Shape:
    distinct = set(shapes) - {()}
    if len(distinct) <= 1:
        return distinct.pop() if distinct else ()
    try:
        return np.broadcast_shapes(*distinct)
    except ValueError:
        raise AuthorError(
            f"shapes {' and '.join(map(str, shapes))} do not broadcast. Axes are matched from the right: "
            "add one with [:, None], or reduce with keepdims=True"
        ) from None


def _fold(op: str, args: Sequence[Node], detail: Any) -> Objects | None:
    values = [each.known for each in args if each.known is not None]
    if not args or len(values) < len(args):
        return None
    if op == "move":
        return np.asarray(detail(*values))
    if op not in _FOLDS:
        return None
    if op in _MAY_OVERFLOW and any(np.abs(each).max(initial=0) >= _FOLD_LIMIT for each in values):
        return None
    result = _FOLDS[op](*values)
    return None if result is None else np.asarray(result)


def ancestry(roots: Iterable[Node], *, through_known: bool = False) -> list[Node]:
    """Return the roots and all that they depend on, each after its arguments."""
    seen = set(roots)
    pending = list(seen)
    while pending:
        node = pending.pop()
        for parent in node.args if through_known else node.inputs:
            if parent not in seen:
                seen.add(parent)
                pending.append(parent)
    return sorted(seen, key=lambda node: node.serial)


def evaluate(roots: Sequence[Node], step: Callable[[Node, list[Value]], Value]) -> list[Value]:
    """Run `step` over the graph, dropping each value after its last use."""
    order = ancestry(roots)
    uses = Counter(itertools.chain(roots, *(node.inputs for node in order)))
    values: dict[Node, Value] = {}
    for node in order:
        values[node] = step(node, [values[parent] for parent in node.inputs])
        for parent in node.inputs:
            uses[parent] -= 1
            if not uses[parent]:
                del values[parent]
    return [values[root] for root in roots]


def substitute(roots: Sequence[Node], old: Node, new: Node) -> Iterator[Node]:
    """Yield the roots as they would be with `new` in place of `old`. Untouched nodes are shared.

    Where the formula used a known integer as a size, an index or an exponent, its old value stays.
    """
    changed = {old: new}
    for node in ancestry(roots, through_known=True):
        if node is not old and any(parent in changed for parent in node.args):
            changed[node] = apply(
                node.op, *(changed.get(each, each) for each in node.args), detail=node.detail
            )
    return (changed.get(root, root) for root in roots)
