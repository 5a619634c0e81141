"""Mutants of an operator, as changes to its recorded graph, so that they apply to any block of rows."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from judge.kernels.narrowing import narrow
from judge.mutants.mutant import FIXES
from judge.mutants.strengths import CEILINGS, CUT_OFFS, DECIMALS, EPSILONS
from judge.numerics.array import Array
from judge.numerics.functions import clip, exp, maximum, round_half_away, sigmoid, trunc, where, zeros
from judge.numerics.graph import Node, Primitive, Source, ancestry
from judge.numerics.primitives import ADD, DIV, EXP, MATMUL, MAX, MUL, SIGMOID, SQRT, SUM
from judge.problems.problem import Mistake
from judge.problems.trace import Named, arrays_in, replaced, rewritten

# The widest first, since its divisors often drop the same terms.
_TILES = (4096, 2048, 1024, 512, 256, 128, 64, 32, 16, 8, 4)
KNOWN = "this known mistake"
UNSTABLE = ("missing-maximum", "maximum-starts-at-zero", "maximum-over-masked")
_WHAT = {ADD: "a sum or difference", MUL: "a product", DIV: "a quotient"}

# From a step's arguments to what takes its place.
Change = Callable[..., Any]


class GraphMutant(NamedTuple):
    id: str
    what: str
    fix: str
    apply: Callable[[Named], Named]
    source: Source | None = None


def listed(path: Path, mistakes: Sequence[Mistake]) -> list[GraphMutant]:
    return [
        GraphMutant(each.id, KNOWN, each.advice, partial(replaced, path, replacements=each.changes))
        for each in mistakes
    ]


def _steps(named: Named) -> dict[Node, tuple[Primitive, Source | None, int]]:
    """Each is known by its operation, its line and its turn there, which hold for other blocks too."""
    turns, steps = Counter[tuple[Primitive, Source | None]](), {}
    for node in ancestry(arrays_in(named).values()):
        if node.kind == "real" and node.args:
            turns[node.op, node.source] += 1
            steps[node] = node.op, node.source, turns[node.op, node.source]
    return steps


def _at_steps(
    is_chosen: Callable[[tuple[Primitive, Source | None, int]], bool], change: Change, named: Named
) -> Named:
    steps = _steps(named)

    def replacement(node: Node, args: list[Node]) -> Node | None:
        if node not in steps or not is_chosen(steps[node]):
            return None
        return (change(*map(Array, args)) + zeros(node.shape)).node  # type: ignore[no-any-return]

    return rewritten(named, replacement)


def _changes(node: Node) -> Iterator[tuple[str, str, Change]]:
    """What can go wrong at one step."""
    if what := _WHAT.get(node.op):
        yield "dropped-term", f"only the first part of {what}", lambda a, b: a
        yield "dropped-term", f"only the second part of {what}", lambda a, b: b
    if node.op is ADD:
        yield "wrong-sign", "+ and - swapped", lambda a, b: a - b
    if node.op is DIV and node.args[1].known is not None:
        yield "off-by-one", "a divisor that is 1 less", lambda a, b: a / maximum(b - 1, 1)
        yield "off-by-one", "a divisor that is 1 more", lambda a, b: a / (b + 1)
    elif node.op is DIV:
        for each in EPSILONS.every:
            yield "extra-epsilon", f"{each} added to a divisor", partial(lambda c, a, b: a / (b + c), each)
            yield (
                "extra-epsilon",
                f"a divisor of at least {each}",
                partial(lambda c, a, b: a / maximum(b, c), each),
            )
    if node.op is SQRT and node.args[0].op is ADD:
        parts = list(map(Array, node.args[0].args))
        if not parts[1].shape:
            yield "eps-outside-root", "the constant outside the root", partial(_outside_the_root, parts[1])
    if len(node.args) == 1 and node.op.layout.is_cell_by_cell and not node.op.is_identity:
        yield "dropped-step", f"no {node.op.name}", lambda x: x
    if node.op is EXP:
        for cut in CUT_OFFS.every:
            yield (
                "small-terms-dropped",
                f"exp(x) as 0 below -{cut:g}",
                partial(lambda c, x: where(x < -c, 0, exp(x)), cut),
            )
            yield "clamped-value", f"exp(max(x, -{cut:g}))", partial(lambda c, x: exp(maximum(x, -c)), cut)
    if node.op is SIGMOID:
        for cut in CUT_OFFS.every:
            yield (
                "clamped-value",
                f"sigmoid(clip(x, -{cut:g}, {cut:g}))",
                partial(lambda c, x: sigmoid(clip(x, -c, c)), cut),
            )


def _outside_the_root(constant: Array, total: Array) -> Array:
    return Array(SQRT(Array(total.node.args[0]).node)) + constant


def _of_all(
    op: Primitive, id: str, what: str, fix: str, change: Change, source: Source | None
) -> GraphMutant:
    return GraphMutant(id, what, fix, partial(_at_steps, lambda step: step[0] is op, change), source)


def _unstable(source: Source | None) -> Iterator[GraphMutant]:
    """Ways to lose the maximum that keeps exp in range. They change nothing until it leaves that range."""
    ways: dict[str, tuple[str, Change]] = {
        "missing-maximum": ("no maximum subtracted before exp", lambda x, mask: 0),
        "maximum-starts-at-zero": (
            "a maximum of at least 0",
            lambda x, mask: maximum(x.max(-1, where=mask), 0),
        ),
        "maximum-over-masked": ("a maximum over the masked values too", lambda x, mask: x.max(-1)),
    }
    return (_of_all(MAX, id, what, FIXES[id], change, source) for id, (what, change) in ways.items())


def _short_sums(source: Source | None) -> Iterator[GraphMutant]:
    def shortened(kept: Callable[[int], int], a: Array, *other: Array) -> Array:
        length = a.node.shape[-1]
        terms = a * (np.arange(length) < kept(length))
        return terms @ other[0] if other else terms.sum(-1)

    ways: dict[str, Callable[[int], int]] = {"the last term of each sum left out": lambda length: length - 1}
    ways |= {f"only whole tiles of {n} terms summed": partial(_whole_tiles, n) for n in _TILES}
    ways |= {f"only the first {n} terms summed": partial(min, n) for n in _TILES}
    for what, kept in ways.items():
        apply = partial(_at_steps, lambda step: step[0] in (SUM, MATMUL), partial(shortened, kept))
        yield GraphMutant(
            "terms-dropped", what, "Check the loop's end, and the last tile's mask.", apply, source
        )


def _whole_tiles(tile: int, length: int) -> int:
    return length - length % tile or length


def _instead(name: str, change: Change, named: Named) -> Named:
    old = named[name].node

    def replacement(node: Node, args: list[Node]) -> Node | None:
        return (
            (change(Array(node.op(*args, detail=node.detail) if args else node)) + zeros(old.shape)).node
            if node is old
            else None
        )

    return rewritten(named, replacement)


def _of_a_value(name: str, node: Node, *, is_argument: bool) -> Iterator[tuple[str, str, Change]]:
    if is_argument:
        yield "truncated-to-integer", f"int({name})", trunc
        yield "value-ignored", "0", lambda v: 0 * v
        yield "wrong-sign", f"-{name}", lambda v: -v
    if is_argument and node.shape and node.shape[0] > 1:
        yield "first-value-for-all", f"{name}[0]", lambda v: v[:1]
    for ceiling in CEILINGS.every:
        yield (
            "clamped-value",
            f"clip({name}, -{ceiling:g}, {ceiling:g})",
            partial(lambda c, v: clip(v, -c, c), ceiling),
        )
    for each in EPSILONS.every if node.never_negative else ():
        yield "extra-epsilon", f"{name} + {each}", partial(lambda c, v: v + c, each)
    for places in DECIMALS.every:
        yield (
            "rounded-early",
            f"round({name}, {places})",
            partial(lambda c, v: round_half_away(v * c) / c, 10**places),
        )


def generic(named: Named, arguments: Sequence[str]) -> Iterator[GraphMutant]:
    """The likelier first."""
    steps = _steps(named)
    sources = {op: source for op, source, _ in reversed(steps.values())}
    if {MAX, EXP} <= sources.keys():
        yield from _unstable(sources[MAX])
    if source := sources.get(MATMUL) or sources.get(SUM):
        yield from _short_sums(source)
    for node, step in steps.items():
        for id, what, change in _changes(node):
            fix = FIXES.get(id, "Add it under the root.")
            yield GraphMutant(id, what, fix, partial(_at_steps, step.__eq__, change), node.source)
    for name, node in arrays_in(named).items():
        for id, what, change in (
            _of_a_value(name, node, is_argument=name in arguments) if node.kind == "real" else ()
        ):
            yield GraphMutant(
                id, f"{what} in place of {name}", FIXES[id], partial(_instead, name, change), node.source
            )


def early_stores(named: Named, results: Sequence[str]) -> Iterator[GraphMutant]:
    for name, node in arrays_in(named).items():
        if node.args and node.kind == "real" and name not in results:
            change = partial(narrow, allowance=name, default=True)
            what, fix = f"{name} rounded to the storage type", "Keep it in the type that you accumulate in."
            yield GraphMutant("narrow-intermediate", what, fix, partial(_instead, name, change), node.source)
