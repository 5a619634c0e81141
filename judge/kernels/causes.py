"""Naming why a kernel fails: an allowance that it needs, or a mutant that behaves as it does."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from judge.errors import AuthorError
from judge.kernels import graph_mutants
from judge.kernels.formula import Formula
from judge.kernels.graph_mutants import Flaw, Mutant
from judge.kernels.narrowing import Policy, allowances, narrow
from judge.kernels.signature import Block
from judge.kernels.trials import Trial
from judge.kernels.verdict import Verdict, verdict_on
from judge.numerics.array import Array
from judge.numerics.floats import binade
from judge.numerics.graph import Node
from judge.numerics.precisions import FLOAT32, FLOAT64
from judge.numerics.primitives import MATMUL, SUM
from judge.problems.trace import Named, arrays_in, rewritten

# The widest first, since its divisors often drop the same terms.
_TILES = (4096, 2048, 1024, 512, 256, 128, 64, 32, 16, 8, 4)
# Each mutant costs a pass, so it sees only so many cells. Large shared arguments allow only the likeliest.
_FOCUS_CELLS, _MOST_CELLS = 10_000, 20_000_000

Replacement = Callable[[Node, list[Node]], Node | None]


def _mutant(id: str, what: str, fix: str, replacement: Callable[[Named], Replacement]) -> Mutant:
    flaw = Flaw(id, f"The formula fails in the same way with {what}.", fix)
    return Mutant(what, flaw, lambda _, __, named: rewritten(named, replacement(named)))


def _short_sums(what: str, kept: Callable[[int], int]) -> Mutant:
    def replacement(node: Node, args: list[Node]) -> Node | None:
        if node.op not in (SUM, MATMUL) or node.kind != "real":
            return None
        length = args[0].shape[-1]
        return node.op((Array(args[0]) * (np.arange(length) < kept(length))).node, *args[1:])

    return _mutant(
        "terms-dropped", what, "Check the loop's end, and the last tile's mask.", lambda _: replacement
    )


def _stored_early(name: str) -> Mutant:
    def replacement(named: Named, node: Node, args: list[Node]) -> Node | None:
        if node is not named[name].node:
            return None
        return narrow(Array(node.op(*args, detail=node.detail)), name, default=True).node

    what, fix = f"{name} rounded to the storage type", "Keep it in the type that you accumulate in."
    return _mutant("narrow-intermediate", what, fix, lambda named: partial(replacement, named))


def mutants_of(formula: Formula, named: Named) -> list[Mutant]:
    """The operator's own mistakes, those that kernels invite, and those that any formula does."""
    return [
        *graph_mutants.listed(formula.problem),
        *graph_mutants.unstable(named),
        _short_sums("the last term of each sum left out", lambda length: length - 1),
        *(_short_sums(f"only whole tiles of {n} terms summed", partial(_whole_tiles, n)) for n in _TILES),
        *(_short_sums(f"only the first {n} terms summed", partial(min, n)) for n in _TILES),
        *graph_mutants.generic(formula.problem, named),
    ]


def early_stores(formula: Formula, named: Named) -> list[Mutant]:
    computed = [name for name, node in arrays_in(named).items() if node.args and node.kind == "real"]
    return [_stored_early(name) for name in computed if name not in formula.results]


def _whole_tiles(tile: int, length: int) -> int:
    return length - length % tile or length


def _focus(trial: Trial) -> Block:
    """All of a small case. Of a large one, a few rows from the first wrong one on."""
    extent = trial.extent
    if extent.cells <= _FOCUS_CELLS or not extent.independent:
        return extent.blocks[0]
    first = next((cell.place for cell in trial.verdict.first.values()), (0,) * len(extent.independent))
    *lead, row = first[: len(extent.independent)]
    rows = max(_FOCUS_CELLS // extent.signature.cells(extent.sizes)[0], 2)
    return (*(range(at, at + 1) for at in lead), range(row, min(row + rows, extent.independent[-1])))


def cause_of(formula: Formula, policy: Policy, trials: Sequence[Trial]) -> str | None:
    """The first trial failed. A cause must account for the cells of all, right and wrong."""
    failed, mended = trials[0], _mended(formula, trials[0])
    broke_down = not all(np.isfinite(np.asarray(each, np.float64)).all() for each in failed.results)

    def verdict(trial: Trial, policy: Policy, mutant: Mutant | None = None) -> Verdict:
        return verdict_on(formula, trial.extent, trial.results, policy, mutant=mutant, only=_focus(trial))

    def excuses(policy: Policy) -> bool:
        return not (any(verdict(each, policy).wrong for each in trials) or verdict(failed, policy).is_blunt)

    def behaves_like(mutant: Mutant) -> bool:
        """One whose range is so wide that it holds the right value too explains only a nan or an overflow."""
        try:
            if verdict(failed, policy, mutant).wrong:
                return False
            is_telling = broke_down or bool(verdict(mended, policy, mutant).wrong)
            return is_telling and not any(verdict(each, policy, mutant).wrong for each in trials[1:])
        except AuthorError:  # the change does not fit these shapes
            return False

    named = formula.trace(failed.extent, _focus(failed))
    affordable = _MOST_CELLS // (_FOCUS_CELLS + formula.signature.cells(failed.extent.sizes)[1])
    if mutant := next(filter(behaves_like, mutants_of(formula, named)[:affordable]), None):
        return _described(mutant)
    if _is_cut_off(formula, policy, trials):
        return f"truncated-store. The results are cut off to {policy.result.name}. Round them to nearest."
    if wanted := _fewest(allowances(formula.roots(named)), policy, excuses):
        return f"errors that a narrow intermediate could make. If you mean to have one, allow={wanted}."
    if mutant := next(filter(behaves_like, early_stores(formula, named)), None):
        return _described(mutant)
    narrower = FLOAT32 if policy.storage is FLOAT64 else policy.storage
    if narrower.bits < policy.accumulation.bits and excuses(replace(policy, accumulation=narrower)):
        return f"errors as large as those of {narrower.name} arithmetic, which accumulate= would allow."
    return None


def _described(mutant: Mutant) -> str:
    return "{}. {} {}".format(*mutant.flaw).strip()


def _mended(formula: Formula, trial: Trial) -> Trial:
    """With the middle of its range in the first wrong cell of each result."""
    results = [np.array(cells, np.float64) for cells in trial.results]
    for name, cell in trial.verdict.first.items():
        middle = np.array((cell.low + cell.high) / 2)
        stored = cell.stored_as.store(middle) if cell.stored_as else cell.low
        results[formula.results.index(name)][cell.place] = stored
    return replace(trial, results=results)


def _fewest(names: list[str], policy: Policy, passes: Callable[[Policy], bool]) -> list[str]:
    """Allowances under which the kernel passes, none of which it can do without."""

    def suffice(some: list[str]) -> bool:
        return passes(replace(policy, allowed=policy.allowed | set(some)))

    if single := next((name for name in names if suffice([name])), None):
        return sorted({single, *policy.allowed})
    if len(names) < 2 or not suffice(names):
        return []
    for name in reversed(names):
        if suffice(fewer := [each for each in names if each != name]):
            names = fewer
    return sorted({*names, *policy.allowed})


def _is_cut_off(formula: Formula, policy: Policy, trials: Sequence[Trial]) -> bool:
    """Whether one step away from zero mends every wrong cell, and too many for that to be chance."""
    stored_as, count = policy.result, 0
    for trial in (each for each in trials if each.verdict.wrong):
        results = []
        for name, cells in zip(formula.results, trial.results, strict=True):
            got, wrong = np.asarray(cells, np.float64), trial.verdict.wrong.get(name, False)
            step = 2 * stored_as.unit * binade(got, stored_as.tiny, stored_as.largest)
            results.append(np.where(wrong, got + np.copysign(step, got), got))
            count += int(np.count_nonzero(wrong))
        if verdict_on(formula, trial.extent, results, policy, only=_focus(trial)).wrong:
            return False
    return count >= 20
