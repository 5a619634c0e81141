"""Naming why a kernel fails: an allowance that it needs, or a mutant that behaves as it does."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

import numpy as np

from judge.errors import AuthorError
from judge.kernels import graph_mutants
from judge.kernels.formula import Formula
from judge.kernels.graph_mutants import GraphMutant
from judge.kernels.hardware import FLUSHING, TRUNCATING, allowances
from judge.kernels.narrowing import Policy, narrowed
from judge.kernels.signature import Block, as_index
from judge.kernels.trials import Trial
from judge.kernels.verdict import Verdict, verdict_on
from judge.numerics.passes import simulate
from judge.numerics.precisions import FLOAT32, FLOAT64

# Each mutant costs a pass, so it sees only so many cells.
_FOCUS_CELLS = 10_000
# For each of the searches. A cause is only a hint.
_SECONDS = 2
# Fewer cells could all be one step nearer to zero by chance.
_TELLING_CELLS = 20
_HARDWARE = {
    TRUNCATING: "truncated-store. The results are cut off, not rounded to nearest",
    FLUSHING: "subnormal numbers of float16 that are flushed to zero",
    "fast-tanh": "errors that an approximate tanh could make",
    "fast-sine": "errors that an approximate sine or cosine could make",
}


def _focus(trial: Trial) -> Block:
    """All of a small case. Of a large one, a few rows from the first wrong one on."""
    extent = trial.extent
    if extent.cells <= _FOCUS_CELLS or not extent.independent:
        return extent.blocks[0]
    first = next((cell.place for cell in trial.verdict.first.values()), (0,) * len(extent.independent))
    *lead, row = first[: len(extent.independent)]
    rows = max(_FOCUS_CELLS // extent.signature.cells(extent.sizes)[0], 1)
    return (*(range(at, at + 1) for at in lead), range(row, min(row + rows, extent.independent[-1])))


class _Inquiry:
    """The first trial failed. A cause must account for the cells of all, right and wrong."""

    def __init__(self, formula: Formula, policy: Policy, trials: Sequence[Trial]) -> None:
        self.formula, self.policy, self.trials, self.failed = formula, policy, trials, trials[0]
        self.named = formula.trace(self.failed.extent, _focus(self.failed))
        name, self._cell = next(iter(self.failed.verdict.first.items()))
        self._at, self._block = formula.results.index(name), _focus(self.failed)
        self._is_wrong = self.failed.verdict.wrong[name][as_index(self._block)]
        self._got = np.asarray(self.failed.results[self._at][as_index(self._block)], float)[self._is_wrong]
        self._right = self._simulated(None)

    def _verdict(self, trial: Trial, policy: Policy, mutant: GraphMutant | None = None) -> Verdict:
        return verdict_on(
            self.formula, trial.extent, trial.results, policy, mutant=mutant, only=[_focus(trial)]
        )

    def _simulated(self, mutant: GraphMutant | None) -> np.ndarray:
        *_, roots = narrowed(self.formula.roots(self.named, mutant)[self._at :][:1], self.policy)
        return np.asarray(simulate(roots)[0][self._is_wrong])

    def behaves_like(self, mutant: GraphMutant) -> bool:
        """One whose range is so wide that it holds the right value too explains only a nan or an overflow."""
        try:
            if mutant.id not in graph_mutants.UNSTABLE and (
                mutant.what != graph_mutants.KNOWN or np.isfinite(self._got).all()
            ):
                error, left = (
                    np.abs(self._got - each).sum() for each in (self._right, self._simulated(mutant))
                )
                if not left < error:
                    return False
            if self._verdict(self.failed, self.policy, mutant).wrong:
                return False
            is_telling = not np.isfinite(self._got).all() or bool(
                self._verdict(self._mended(), self.policy, mutant).wrong
            )
            return is_telling and not any(
                self._verdict(each, self.policy, mutant).wrong for each in self.trials[1:]
            )
        except AuthorError:  # the change does not fit these shapes
            return False

    def _mended(self) -> Trial:
        """With the middle of its range in the first wrong cell."""
        results, cell = [np.array(each, np.float64) for each in self.failed.results], self._cell
        middle = np.array((cell.low + cell.high) / 2)
        results[self._at][cell.place] = cell.stored_as.store(middle) if cell.stored_as else cell.low
        return replace(self.failed, results=results)

    def first_of(self, mutants: Iterable[GraphMutant]) -> str | None:
        deadline = time.monotonic() + _SECONDS
        timely = takewhile(lambda _: time.monotonic() < deadline, mutants)
        if not (mutant := next(filter(self.behaves_like, timely), None)):
            return None
        is_users = mutant.source and Path(mutant.source[0]).parent != Path(__file__).parent
        place = (
            f" ({Path(mutant.source[0]).name}, line {mutant.source[1]})" if mutant.source and is_users else ""
        )
        summary = f"The {self.formula.noun} fails in the same way with {mutant.what}{place}."
        return f"{mutant.id}. {summary} {mutant.fix}".strip()

    def is_excused_by(self, policy: Policy) -> bool:
        verdict = self._verdict(self.failed, policy)
        if verdict.wrong or verdict.is_blunt:
            return False
        return not any(self._verdict(each, policy).wrong for each in self.trials[1:])

    def is_excused_with(self, names: list[str]) -> bool:
        return self.is_excused_by(replace(self.policy, allowed=self.policy.allowed | set(names)))


def cause_of(formula: Formula, policy: Policy, trials: Sequence[Trial]) -> str | None:
    with np.errstate(all="ignore"):
        inquiry = _Inquiry(formula, policy, trials)
        arguments = [each.name for each in formula.signature.parameters]
        return (
            inquiry.first_of(graph_mutants.listed(formula.path, formula.mistakes))
            or _allowance(inquiry, list(_HARDWARE))
            or inquiry.first_of(graph_mutants.generic(inquiry.named, arguments))
            or _allowance(inquiry, None)
            or inquiry.first_of(graph_mutants.early_stores(inquiry.named, formula.results))
            or _arithmetic(inquiry)
        )


def _allowance(inquiry: _Inquiry, among: list[str] | None) -> str | None:
    """By default any that is not the hardware's."""
    names = allowances(inquiry.formula.roots(inquiry.named), inquiry.policy)
    names = [each for each in names if (each in among if among else each not in _HARDWARE)]
    wrong_cells = sum(
        np.count_nonzero(mask) for each in inquiry.trials for mask in each.verdict.wrong.values()
    )
    if wrong_cells < _TELLING_CELLS and TRUNCATING in names:
        names.remove(TRUNCATING)
    if not (wanted := _fewest(names, inquiry.is_excused_with)):
        return None
    what = _HARDWARE.get(wanted[0], "errors that a narrow intermediate could make")
    return f"{what}. If you mean that, allow={sorted({*wanted, *inquiry.policy.allowed})}."


def _arithmetic(inquiry: _Inquiry) -> str | None:
    policy = inquiry.policy
    narrower = FLOAT32 if policy.storage is FLOAT64 else policy.storage
    if narrower.bits < policy.accumulation.bits and inquiry.is_excused_by(
        replace(policy, accumulation=narrower)
    ):
        return f"errors as large as those of {narrower.name} arithmetic, which accumulate= would allow."
    return None


def _fewest(names: list[str], suffice: Callable[[list[str]], bool]) -> list[str]:
    """Allowances under which the kernel passes, none of which it can do without."""
    if single := next((name for name in names if suffice([name])), None):
        return [single]
    if len(names) < 2 or not suffice(names):
        return []
    for name in reversed(names):
        if suffice(fewer := [each for each in names if each != name]):
            names = fewer
    return names
