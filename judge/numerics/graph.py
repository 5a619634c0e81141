"""The graph that a formula is recorded as, and the ways to walk it.

A node applies one primitive to whole arrays. The primitive holds every rule about that operation, so a pass
over the graph knows none of them by name. Operations on known integers (sizes, masks, indices) are
worked out at once.
"""

from __future__ import annotations

import itertools
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial
from math import prod
from typing import Any, Literal, Protocol, TypeVar

import numpy as np

from judge.errors import AuthorError
from judge.numerics.bound import Bound
from judge.numerics.exact_cells import Cells
from judge.numerics.floats import Bools, Objects, Shape
from judge.numerics.reals import Reals

Kind = Literal["bool", "int", "real"]
Source = tuple[str, int]  # file and line
Value = TypeVar("Value")

# An array costs the passes some 100 bytes a cell, so this keeps them within a few GB.
MAX_CELLS = 1 << 24
# Larger integers are not worked out at once, since they could not meet a float.
MAX_KNOWN = 2.0**1023
_attribution: ContextVar[Source | None] = ContextVar("attribution", default=None)
# While a formula is recorded, this gives the values that it branches on.
DECIDER: ContextVar[Callable[[Node], Objects] | None] = ContextVar("decider", default=None)
_serials = itertools.count()
_OURS = ("judge.numerics.", "judge.compositions.", "numpy.")


class Layout(Protocol):
    """Which cells of its arguments each cell of a result is made from."""

    is_cell_by_cell: bool

    def shape(self, args: Sequence[Node], detail: Any) -> Shape: ...

    def demand(self, node: Node, need: Bools) -> list[Bools]:
        """The cells of each argument that the needed cells depend on."""

    def least(self, node: Node, marks: list[Objects], args: list[Bound]) -> Objects:
        """For each cell, the least mark among those that it is made from."""

    def carry(self, node: Node, slopes: Sequence[Any], changes: list[Objects]) -> Objects:
        """The result's change, to first order. Changes have one more axis than their arrays."""

    def exact(self, node: Node, need: Bools, reals: Reals, args: list[Cells]) -> Cells:
        """Apply the node's exact rule to the needed cells."""


@dataclass(frozen=True, eq=False)
class Primitive:
    """One operation. Call it on nodes to record it. A node's `detail`, if any, goes first into each rule."""

    name: str
    layout: Layout
    value: Callable[..., Any]  # from arrays of floats, as a plain program computes it
    bound: Callable[..., Bound]  # from the float type and the arguments' bounds
    exact: Callable[..., Any]  # from `Reals` and the arguments' cells, or their rows
    scaled: Callable[..., Cells | None] | None = None  # a quicker `exact`, where all are decimals
    # The slope in each argument, from their bounds; 0 within reach of a kink. Without it, no error cancels.
    derivative: Callable[..., Sequence[Any]] | None = None
    kind: Kind | None = "real"  # None for the widest kind among the carriers
    carriers: slice = field(default_factory=lambda: slice(None))  # the arguments that are no mask or index
    never_negative: Callable[[Sequence[Node]], bool] = lambda carriers: False
    folds: Callable[..., bool] | None = None  # whether `value` may be applied to these known integers
    copies: bool = False  # each cell is an argument's, but for its sign, so it cannot overflow
    is_identity: bool = False  # its true value is its first argument's, even an infinite one
    risky: tuple[int, ...] = ()  # the arguments that make it fail at some finite values
    is_sum: bool = False  # it regroups with the sums that feed it
    rounds: bool = False  # to a whole number, which a program may well keep in a float

    def __call__(self, *args: Node, detail: Any = None) -> Node:
        shape = self.layout.shape(args, detail)
        check_size(shape)
        carriers = args[self.carriers]
        kinds = {each.kind for each in carriers}
        kind = self.kind or ("real" if "real" in kinds else "int" if "int" in kinds else "bool")
        is_integer = (
            kind != "real" and not self.rounds and (bool(self.kind) or all(a.is_integer for a in carriers))
        )
        return Node(
            self,
            args,
            shape,
            kind,
            detail,
            self._folded(args, detail, kind),
            self.never_negative(carriers),
            is_integer,
            any(each.holds_infinity for each in args),
            _attribution.get() or _caller(),
        )

    def _folded(self, args: Sequence[Node], detail: Any, kind: Kind) -> Objects | None:
        values = [each.known for each in args if each.known is not None]
        if not self.folds or len(values) < len(args) or not self.folds(*values):
            return None
        value, size = _given(self.value, detail), 0.0
        if not self.copies:
            with np.errstate(all="ignore"):
                size = np.max(value(*(np.abs(each.astype(np.float64)) for each in values)), initial=0)
        if not size < MAX_KNOWN:
            return None
        if size >= 2**53 or any(each.dtype == object for each in values):
            values = [each if each.dtype == bool else each.astype(object) for each in values]
            return narrowed(np.asarray(value(*values), bool if kind == "bool" else object))
        return np.asarray(value(*values), bool if kind == "bool" else np.int64)


@dataclass(frozen=True, eq=False, slots=True, weakref_slot=True)
class Node:
    op: Primitive
    args: tuple[Node, ...] = field(repr=False)  # shared ancestors would make the text exponentially long
    shape: Shape
    kind: Kind
    detail: Any = None  # the numbers of a leaf, the `Movement` of a move
    known: Objects | None = None  # the value, if it is integer and needs no pass
    never_negative: bool = False  # holds in floating point too, whatever the error
    is_integer: bool = False  # programs compute it in integers, without rounding
    holds_infinity: bool = False  # it is computed from an infinite constant
    source: Source | None = None  # where the author wrote it; None for a leaf
    serial: int = field(default_factory=_serials.__next__)

    @property
    def inputs(self) -> tuple[Node, ...]:
        """The nodes that a pass needs first."""
        return self.args if self.known is None else ()

    def run(self, rule: Callable[..., Value], *args: Any) -> Value:
        return _given(rule, self.detail)(*args)


def _given(rule: Callable[..., Value], detail: Any) -> Callable[..., Value]:
    return rule if detail is None else partial(rule, detail)


def narrowed(integers: Objects) -> Objects:
    """Python's integers only where int64 would not do."""
    fits = integers.dtype == object and all(abs(each) < 1 << 62 for each in integers.flat)
    return integers.astype(np.int64) if fits else integers


@contextmanager
def attributed_to(source: Source | None) -> Iterator[None]:
    """The nodes made meanwhile stand in for one of the author's, and get its line."""
    token = _attribution.set(source)
    try:
        yield
    finally:
        _attribution.reset(token)


def _caller() -> Source:
    frame = sys._getframe(2)
    while frame.f_back and frame.f_globals.get("__name__", "").startswith(_OURS):
        frame = frame.f_back
    return frame.f_code.co_filename, frame.f_lineno


def decide(node: Node) -> Objects:
    """The values of truth values or integers, for Python's control flow."""
    if node.known is not None:
        return node.known
    if (decider := DECIDER.get()) is None:
        raise AuthorError(
            "only a problem's formula can branch on a computed value. Here, write where(condition, a, b), "
            "join conditions with & and |, and use maximum(a, b) or x.max()"
        )
    return decider(node)


def check_size(shape: Shape) -> None:
    if prod(shape) > MAX_CELLS:
        raise AuthorError(f"an array of shape {shape} is over the limit of {MAX_CELLS:,} cells")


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


def demand(wanted: Mapping[Node, Bools]) -> dict[Node, Bools]:
    """Return the cells that the wanted ones depend on, for every node that has any."""
    needs = {node: np.asarray(mask) for node, mask in wanted.items()}
    for node in reversed(ancestry(wanted)):
        if node in needs and node.inputs:
            for parent, mask in zip(node.inputs, node.op.layout.demand(node, needs[node]), strict=True):
                if mask.any():
                    needs[parent] = np.asarray(needs[parent] | mask) if parent in needs else mask
    return needs


def rewrite(roots: Sequence[Node], replacement: Callable[[Node, list[Node]], Node | None]) -> list[Node]:
    """Return the roots with some nodes replaced. Untouched nodes are shared.

    `replacement` gets each node with its arguments as rewritten so far, and returns None to keep it.
    Where the formula used a known integer as a size, an index or an exponent, its old value stays.
    """
    changed: dict[Node, Node] = {}
    for node in ancestry(roots, through_known=True):
        args = [changed.get(each, each) for each in node.args]
        with attributed_to(node.source):
            if (new := replacement(node, args)) is not None:
                changed[node] = new
            elif any(each in changed for each in node.args):
                changed[node] = node.op(*args, detail=node.detail)
    return [changed.get(root, root) for root in roots]
