"""From a failure to the smallest input that shows the same, in a given time."""

import re
import time
from collections.abc import Mapping
from dataclasses import dataclass, replace

from judge.cases.family import Family
from judge.errors import AuthorError
from judge.execution import Limits
from judge.grading.results import Failure
from judge.problems.case import Case, count_numbers
from judge.problems.writing import write_case
from judge.search.shrinker import Shrinker
from judge.search.supply import tiny_inputs
from judge.search.trials import Found, Trials

# An input of so many numbers is read at a glance, so no other is looked for.
FEW_NUMBERS = 20
_TINY_TURNS = 600
_RERUNS = 4
# Shares of the time: for running the failure again, before and after, and for looking among tiny inputs.
_RERUN_SHARE, _TINY_SHARE = 0.15, 0.5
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
    trials: Trials, found: Found, families: Mapping[str, Family], seed: int, seconds: float
) -> Reduced:
    """An interrupt, like the end of the time, returns the best so far."""
    end = time.monotonic() + seconds
    reduction = _Reduction(trials, found)
    finished = False
    with trials.within(seconds * _RERUN_SHARE):
        reduction.rerun()
    with trials.within(end - time.monotonic() - seconds * _RERUN_SHARE):
        reduction.shrink(families, seed)
        finished = True
    if reduction.best.case is not found.case:
        with trials.within(end - time.monotonic()):
            reduction.rerun()
    return Reduced(reduction.best, reduction.flaky, finished)


def _symptom(failure: Failure) -> tuple[str, ...]:
    """What a smaller input must keep, so that it shows this mistake and not another."""
    result = failure.result
    if result.verdict == "RE":
        return result.verdict, result.detail, *_ERROR_NAME.findall(result.stderr)[-1:]
    return result.verdict, result.mismatch.kind if result.mismatch else ""


class _Reduction:
    def __init__(self, trials: Trials, found: Found) -> None:
        self.trials, self.problem, self.best = trials, trials.problem, found
        self.flaky = False
        self._wanted = _symptom(found.failure)
        self._limits = _widened(trials.exam.limits, found.verdict)
        self._refused: set[int] = set()

    def rerun(self) -> None:
        """Run the best input again, to see whether the output varies and how long a run takes."""
        before, limits = self.best.failure, self.trials.exam.limits
        if before.result.verdict not in ("WA", "PE", "RE"):
            return  # how far a program gets before it is stopped always varies
        for _ in range(_RERUNS):
            again = self.trials.attempt(self.best.case, before.result.family)
            patience = max(_PATIENCE * self.trials.last_seconds, _LEAST_SECONDS)
            self._limits = replace(limits, cpu_seconds=min(patience, limits.cpu_seconds))
            if again is None or again.verdict in ("WA", "PE", "RE"):
                same = again and (again.verdict, again.failure.output) == (self.best.verdict, before.output)
                self.flaky = self.flaky or not same

    def shrink(self, families: Mapping[str, Family], seed: int) -> None:
        shrinker = Shrinker(self.problem, self.best.case, self._still_fails)
        shrinker.cut()
        if shrinker.numbers > FEW_NUMBERS and self.best.verdict in ("WA", "PE", "RE"):
            self._search_tiny(shrinker, families, seed)
        shrinker.finish()
        if shrinker.numbers > FEW_NUMBERS:
            # One mistake can have several symptoms, and another may need fewer numbers.
            self._wanted, self._refused = self._wanted[:1], set()
            shrinker.finish()

    def _search_tiny(self, shrinker: Shrinker, families: Mapping[str, Family], seed: int) -> None:
        """A near-tie, or a formula that depends on positions, does not survive the loss of a row."""
        reserve = self.trials.seconds_left * (1 - _TINY_SHARE)
        inputs = tiny_inputs(self.problem, families, seed, self.best.failure.result.family)
        for _ in range(_TINY_TURNS if families else 0):
            family, case = self.trials.computed(lambda: next(inputs))
            if (
                case
                and count_numbers(self.problem, case) < shrinker.numbers
                and self._still_fails(case, family)
            ):
                shrinker.case = case
                shrinker.cut()
            if shrinker.numbers <= FEW_NUMBERS or self.trials.seconds_left < reserve:
                return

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
        if found.verdict in ("TLE", "MLE"):  # the cause should name the real limit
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
