"""Mutants of an operator, as changes to its recorded graph, so that they apply to any block of rows."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from judge.mutants.mutant import FIXES
from judge.numerics.array import Array
from judge.numerics.floats import Floats
from judge.numerics.functions import clip, exp, maximum, round_half_away, sigmoid, trunc, where, zeros
from judge.numerics.graph import Node, Primitive, ancestry
from judge.numerics.passes import simulate
from judge.numerics.primitives import DIV, EXP, MAX, SIGMOID
from judge.problems.case import Case
from judge.problems.fields import Real
from judge.problems.problem import Mistake, Problem
from judge.problems.trace import Named, arrays_in, replace_values, rewritten

# The constants that people write. Strings, since a formula takes those at their digits.
_EPSILONS = [f"1e-{power}" for power in (3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 16, 18, 20, 30)]
_CEILINGS = ["10", "20", "30", "50", "100", "1e3", "1e4", "32767", "65504", "1e5", "1e6", "1e7", "1e8", "1e9"]
_CUT_OFFS = [5, 8, 10, 12, 15, 16, 20, 25, 30]

_PLACES = [2, 3, 4, 5, 6, 8]

Mutation = Callable[[Problem, Case, Named], Named]


class Flaw(NamedTuple):
    """What is wrong with a mutant, in the words of a diagnosis."""

    id: str
    summary: str
    fix: str


@dataclass(frozen=True)
class Mutant:
    key: Hashable
    flaw: Flaw = field(compare=False)
    apply: Mutation = field(compare=False)


def _of_mistake(mistake: Mistake) -> Mutant:
    flaw = Flaw(mistake.id, "The formula with this known mistake fails in the same way.", mistake.advice)
    return Mutant(
        mistake, flaw, lambda problem, case, named: replace_values(problem, case, named, mistake.changes)
    )


def listed(problem: Problem) -> list[Mutant]:
    return list(map(_of_mistake, problem.mistakes))


def _generic(id: str, what: str, mutate: Mutation) -> Mutant:
    return Mutant(what, Flaw(id, f"The formula fails in the same way with {what}.", FIXES[id]), mutate)


def _replacing(id: str, name: str, spelled: str, function: Callable[..., Array], *given: Any) -> Mutant:
    def mutate(problem: Problem, case: Case, named: Named) -> Named:
        return replace_values(problem, case, named, {name: lambda: function(named[name], *given)})

    return _generic(id, f"{spelled} in place of {name}", mutate)


def _rewriting(id: str, op: Primitive, what: str, function: Callable[..., Array], constant: Any) -> Mutant:
    """Change every use of one operation, but for a division by a plain integer."""

    def replacement(node: Node, args: list[Node]) -> Node | None:
        if node.op is not op or node.known is not None or (op is DIV and node.args[1].known is not None):
            return None
        return function(*map(Array, args), constant).node

    return _generic(id, what.format(constant), lambda _, __, named: rewritten(named, replacement))


def generic(problem: Problem, named: Named) -> list[Mutant]:
    """Those that can change this case, the likelier first."""
    fields = {each.name: each for each in problem.fields}
    arrays = arrays_in(named)
    found: list[Mutant] = []
    for (name, node), values in zip(arrays.items(), simulate(list(arrays.values())), strict=True):
        declared, values = fields.get(name), values[np.isfinite(values)]
        if isinstance(declared, Real):
            found.append(_replacing("truncated-to-integer", name, f"int({name})", trunc))
            found.append(_replacing("value-ignored", name, "0", lambda v: 0 * v))
            found.append(_replacing("wrong-sign", name, f"-{name}", lambda v: -v))
        if declared and node.shape and node.shape[0] > 1:
            found.append(_replacing("first-value-for-all", name, f"{name}[0]", lambda v: v[:1]))
        if node.kind == "real" and values.size:
            found += _guards(name, values, is_input=declared is not None)
            found += (_replacing("rounded-early", name, f"round({name}, {k})", _rounded, k) for k in _PLACES)
    ops = {node.op for node in ancestry(arrays.values())}
    return found + list(_rewrites(ops))


def _guards(name: str, values: Floats, *, is_input: bool) -> Iterator[Mutant]:
    for c in _CEILINGS:
        if np.abs(values).max() > float(c):
            clamped = f"clip({name}, -{c}, {c})"
            yield _replacing("clamped-value", name, clamped, lambda v, c: clip(v, f"-{c}", c), c)
    guard = partial(_replacing, "extra-epsilon", name)
    for c in _EPSILONS if values.min() >= 0 else ():
        if is_input and values.min() == 0:
            yield guard(f"({name} or {c})", lambda v, c: where(v == 0, c, v), c)
        if values.min() < float(c):
            yield guard(f"max({name}, {c})", maximum, c)
        yield guard(f"{name} + {c}", lambda v, c: v + c, c)


def _rewrites(ops: set[Primitive]) -> Iterator[Mutant]:
    guard = partial(_rewriting, "extra-epsilon", DIV)
    for c in _EPSILONS if DIV in ops else ():
        yield guard("{} added to a divisor", lambda a, b, c: a / (b + c), c)
        yield guard("a divisor raised to at least {}", lambda a, b, c: a / maximum(b, c), c)
        yield guard("a quotient taken as 0 where its divisor is below {}", _guarded, c)
    for cut in _CUT_OFFS if EXP in ops else ():
        what = "exp(x) taken as 0 for x below -{}"
        yield _rewriting("small-terms-dropped", EXP, what, lambda x, c: where(x < -c, 0, exp(x)), cut)
        what = "exp(x) taken as 0 for x at most -{}"
        yield _rewriting("small-terms-dropped", EXP, what, lambda x, c: where(x > -c, exp(x), 0), cut)
        yield _rewriting(
            "clamped-value", EXP, "exp(max(x, -{})) for exp(x)", lambda x, c: exp(maximum(x, -c)), cut
        )
    for cut in _CUT_OFFS if SIGMOID in ops else ():
        what = "sigmoid(clip(x, -{0}, {0})) for sigmoid(x)"
        yield _rewriting("clamped-value", SIGMOID, what, lambda x, c: sigmoid(clip(x, -c, c)), cut)


def unstable(named: Named) -> list[Mutant]:
    """Ways to lose the maximum that keeps exp in range. They change nothing until it leaves that range."""
    ops = {node.op for node in ancestry(arrays_in(named).values())}
    ways: dict[str, tuple[str, Callable[..., Array]]] = {
        "missing-maximum": ("no maximum subtracted before exp", lambda x, mask, _: zeros(x.shape[:-1])),
        "maximum-starts-at-zero": (
            "a maximum of at least 0",
            lambda x, mask, _: where(mask, x, 0).max(-1).clip(0, None),
        ),
        "maximum-over-masked": ("a maximum over the masked values too", lambda x, mask, _: x.max(-1)),
    }
    return [_rewriting(id, MAX, *way, None) for id, way in ways.items() if {MAX, EXP} <= ops]


def _rounded(value: Array, places: int) -> Array:
    scale: int = 10**places
    return round_half_away(value * scale) / scale


def _guarded(top: Array, bottom: Array, least: str) -> Array:
    return where(abs(bottom) < least, 0, top / bottom)
