"""From a failure to the smallest input that shows the same, in a given time."""

import re
import time
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from judge.drawing.family import Family
from judge.errors import AuthorError
from judge.execution import Limits
from judge.grading.results import Failure
from judge.problems.case import Case, count_numbers
from judge.problems.input_writer import write_case
from judge.search.draw_shrinker import shrinker_for
from judge.search.input_sources import tiny_inputs
from judge.search.shrinker import Shrinker
from judge.search.tiny_pieces import FEW_NUMBERS
from judge.search.trials import Found, Trials

# The verdicts of a program that ran to its end, and so prints the same each time.
REPEATABLE = ("WA", "PE", "RE")
_MANY_NUMBERS = 5000
_TINY_TURNS = 300
_RERUNS = 4
# Shares of the time: for running the failure again, before and after, and for looking among other inputs.
_RERUN_SHARE, _UNTRIED_SHARE, _TINY_SHARE, _LAST_SHARE = 0.15, 0.3, 0.4, 0.7
# A smaller input should not take much longer than the failure did. If it does, it probably loops.
_PATIENCE, _LEAST_SECONDS = 4, 0.1
# Shrinking would otherwise end right at a limit, where the verdict does not repeat.
_LIMIT_MARGIN = 1.5
_ERROR_NAME = re.compile(r"\w+(?:Error|Exception)\b")


@dataclass(frozen=True)
class Reduced:
    best: Found
    flaky: bool
    finished: bool  # False if it was stopped with steps left to try


def reduce(
    trials: Trials,
    found: Found,
    families: Mapping[str, Family],
    seed: int,
    seconds: float,
    untried: Iterable[tuple[str, Case]] = (),
) -> Reduced:
    """An interrupt, like the end of the time, returns the best so far.

    `untried` are small inputs with their families. One that fails alike stands in for a huge failure.
    """
    end = time.monotonic() + seconds
    reduction = _Reduction(trials, found)
    finished = False
    with trials.within(seconds / 2):  # a slow failure must leave time for quick, small inputs
        reduction.rerun(seconds * _RERUN_SHARE)
    with trials.within(end - time.monotonic() - seconds * _RERUN_SHARE):
        reduction.shrink(families, seed, untried)
        finished = True
    if reduction.best.case is not found.case:
        with trials.within(end - time.monotonic()):
            reduction.rerun(seconds * _RERUN_SHARE)
    return Reduced(reduction.best, reduction.flaky, finished)


def _symptom(failure: Failure) -> tuple[str, ...]:
    """What a smaller input must keep, so that it shows this mistake and not another."""
    result = failure.result
    if result.symptom == "RE":
        return result.verdict, result.detail, *_ERROR_NAME.findall(result.stderr)[-1:]
    return result.verdict, result.mismatch.kind if result.mismatch else ""


class _Reduction:
    def __init__(self, trials: Trials, found: Found) -> None:
        self.trials, self.problem, self.best = trials, trials.problem, found
        self.flaky = False
        self._wanted = _symptom(found.failure)
        self._limits = _widened(trials.grader.limits, found.symptom)
        self._refused: set[int] = set()

    def rerun(self, seconds: float) -> None:
        """Run the best input again, to see whether the output varies and how long a run takes."""
        before, limits = self.best.failure, self.trials.grader.limits
        if before.result.symptom not in REPEATABLE:
            return  # how far a program gets before it is stopped always varies
        end = time.monotonic() + seconds
        for _ in range(_RERUNS):
            again = self.trials.attempt(self.best.case, before.result.family)
            patience = max(_PATIENCE * self.trials.last_seconds, _LEAST_SECONDS)
            self._limits = replace(limits, cpu_seconds=min(patience, limits.cpu_seconds))
            if again is None or again.symptom in REPEATABLE:
                same = again and (again.verdict, again.failure.output) == (self.best.verdict, before.output)
                self.flaky = self.flaky or not same
            if self.flaky or time.monotonic() > end:
                return

    def shrink(self, families: Mapping[str, Family], seed: int, untried: Iterable[tuple[str, Case]]) -> None:
        shrinker = shrinker_for(self.problem, self.best.case, self._still_fails)
        source = self.best
        shrinker.crop()
        if shrinker.numbers > _MANY_NUMBERS:  # cutting further may use all the time up
            self._search(shrinker, iter(untried), _UNTRIED_SHARE, enough=_MANY_NUMBERS)
            source = self.best
        tiny = tiny_inputs(self.problem, families, seed, source.case, source.failure.result.family)
        if shrinker.numbers > _MANY_NUMBERS:
            self._search(shrinker, tiny, _TINY_SHARE)
        shrinker.cut()
        self._search(shrinker, tiny, _TINY_SHARE)
        shrinker.finish()
        if shrinker.numbers > FEW_NUMBERS:
            # One mistake can have several symptoms, and another may need fewer numbers.
            self._wanted, self._refused = self._wanted[:1], set()
            shrinker.finish()
        if shrinker.numbers > FEW_NUMBERS:
            # Only what matters is left, so its pieces fail more often. And nothing else needs the time.
            family, stuck = self.best.failure.result.family, shrinker.case
            again = tiny_inputs(self.problem, families, seed + 1, stuck, family)
            self._search(shrinker, again, _LAST_SHARE)
            if shrinker.case is not stuck:
                shrinker.finish()

    def _search(
        self,
        shrinker: Shrinker,
        inputs: Iterator[tuple[str, Case | None]],
        share: float,
        enough: int = FEW_NUMBERS,
    ) -> None:
        """A near-tie, or a formula that depends on positions, does not survive the loss of a row."""
        reserve = self.trials.seconds_left * (1 - share)
        for _ in range(_TINY_TURNS if self.best.symptom in REPEATABLE else 0):
            if shrinker.numbers <= enough * shrinker.can_cut or self.trials.seconds_left < reserve:
                return
            family, case = self.trials.computed(lambda: next(inputs, ("", None)))
            is_smaller = case and count_numbers(self.problem, case) < shrinker.numbers
            if case and is_smaller and self._still_fails(case, family):
                shrinker.case = case
                shrinker.cut()

    def _still_fails(self, case: Case, family: str | None = None) -> bool:
        self.trials.check()
        key = hash(write_case(self.problem, case))
        if key in self._refused:
            return False
        try:
            found = self.trials.attempt(case, family or self.best.failure.result.family, self._limits)
        except AuthorError:  # a formula that breaks on some odd input must not cost the user this failure
            found = None
        if found is None or _symptom(found.failure)[: len(self._wanted)] != self._wanted:
            self._refused.add(key)
            return False
        if found.symptom in ("TLE", "MLE"):  # the cause should name the real limit
            result = replace(found.failure.result, detail=self.best.failure.result.detail)
            found = Found(case, replace(found.failure, result=result))
        self.best = found
        return True


def _widened(limits: Limits, verdict: str) -> Limits:
    if verdict == "TLE":
        return replace(limits, cpu_seconds=limits.cpu_seconds * _LIMIT_MARGIN)
    if verdict == "MLE":
        return replace(limits, memory_mb=int(limits.memory_mb * _LIMIT_MARGIN))
    return limits
