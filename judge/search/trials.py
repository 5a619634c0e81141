"""Running one program on throw-away inputs, with a clock and a way to stop."""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf
from typing import NamedTuple, Self, TypeVar

from judge.comparison.compare import compare
from judge.drawing.fairness import is_meant
from judge.drawing.plans import Drawn
from judge.errors import AuthorError
from judge.execution import Aborted, Limits, Outcome, Program, Runner
from judge.grading.grader import Grader, case_result, output_of
from judge.grading.guesses import as_guess, is_guess
from judge.grading.options import Options
from judge.grading.results import Failure, share_judged
from judge.problems.case import Case, TextCase
from judge.problems.statement import statement_of
from judge.problems.workspace import Workspace
from judge.references.solved import Solved
from judge.references.solving import solve
from judge.search.background import in_background
from judge.search.input_cuts import size_named
from judge.search.input_sources import small_stored_cases

T = TypeVar("T")
_POLL_SECONDS = 0.02
_TRACED_FIRST = 3
# An output that equals the answer is evidence only if its input has ranges. A sample shows that.
_EXAMINED_FIRST, _SURELY_ENOUGH = 8, 0.75


@dataclass(frozen=True)
class Found:
    """A failure, with its input as data."""

    case: Case
    failure: Failure

    @property
    def verdict(self) -> str:
        return self.failure.result.verdict

    @property
    def symptom(self) -> str:
        return self.failure.result.symptom


class Prepared(NamedTuple):
    solved: Solved
    text: str
    answer: str  # an output that passes


class Trials:
    """Every method that runs the program raises Aborted once time is up, or after `interrupt`."""

    def __init__(self, grader: Grader, program: Program, options: Options) -> None:
        assert grader.problem is not None
        self.grader, self.problem, self.program, self.options = grader, grader.problem, program, options
        self.interrupted = False
        self.runs = self._prepared = 0
        self.last_seconds = 0.0  # the longer of the last run's CPU time and wall time
        self.evidence: list[tuple[float, str]] = []  # of each examined input: the share judged, and why
        self._deadline = inf
        self._runner = self._new_runner()

    @property
    def judged_share(self) -> float:
        return share_judged([share for share, _ in self.evidence])

    @cached_property
    def _legal_inputs(self) -> set[str]:
        """Those that no draft has guessed."""
        problem = self.problem
        samples = statement_of(Workspace(problem.workspace), problem.name).samples
        stored = (each for each in small_stored_cases(problem) if not is_guess(problem, each))
        return {each.input for each in samples} | {each.input for each in stored}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._runner.close()

    def _new_runner(self) -> Runner:
        return Runner(confine=self.options.confine, cold=self.options.cold, hidden=self.grader.hidden)

    def interrupt(self) -> None:
        """Safe in a signal handler."""
        self.interrupted = True
        self._runner.abort()

    @property
    def seconds_left(self) -> float:
        return self._deadline - time.monotonic()

    def check(self) -> None:
        if self.interrupted or self.seconds_left <= 0:
            raise Aborted

    @contextmanager
    def within(self, seconds: float) -> Iterator[None]:
        """Leave the block quietly when stopped, even in mid-run. Blocks do not nest."""
        rang = threading.Event()

        def ring() -> None:
            rang.set()
            self._runner.abort()

        alarm = threading.Timer(seconds, ring)
        alarm.daemon = True
        self._deadline = time.monotonic() + seconds
        alarm.start()
        try:
            yield
        except Aborted:
            pass
        finally:
            alarm.cancel()
            alarm.join()
            self._deadline = inf
            if rang.is_set():
                self._runner.close()
                self._runner = self._new_runner()

    def run(self, text: str, answer: str, limits: Limits | None = None) -> Outcome:
        self.check()
        room = self.grader.limits_for(answer).output_bytes
        outcome = self._runner.run(
            self.program, text.encode(), replace(limits or self.grader.limits, output_bytes=room)
        )
        self.runs += 1
        self.last_seconds = max(outcome.cpu_seconds, outcome.wall_seconds)
        return outcome

    def awaited(self, future: Future[T], seconds: float = inf) -> T:
        end = time.monotonic() + seconds
        self.check()
        while not wait([future], _POLL_SECONDS).done:
            self.check()
            if time.monotonic() > end:
                raise Aborted
        return future.result()

    def computed(self, work: Callable[[], T]) -> T:
        self.check()
        return self.awaited(in_background(work))

    def prepared(self, case: Case) -> Prepared:
        solved = solve(self.problem, case)
        self._prepared += 1
        return Prepared(solved, solved.text, self._quick_answer(solved))

    def _quick_answer(self, solved: Solved) -> str:
        """The reference's own output passes too, once a few inputs have shown that it can be followed."""
        problem = self.problem
        has_rules = (problem.ties, problem.negative_zero) != ("either", "allowed")
        must_trace = problem.program and (has_rules or self._prepared <= _TRACED_FIRST)
        if not must_trace and self.grader.precision != "exact":
            if isinstance(solved.case, TextCase) and solved.case.foreseen is not None:
                return solved.case.foreseen
            return solved.passing_output
        return solved.answer

    def attempt(self, case: Case, family: str, limits: Limits | None = None) -> Found | None:
        """Return the failure on a valid input. An advisory input never has one."""
        return self.judged(self.computed(lambda: self.prepared(case)), family, limits)

    def judged(self, prepared: Prepared, family: str, limits: Limits | None = None) -> Found | None:
        (solved, text, answer), case = prepared, prepared.solved.case
        outcome = self.run(text, answer, limits)
        output = output_of(outcome)
        is_answer = outcome.status == "OK" and output == answer
        if is_answer and len(self.evidence) >= _EXAMINED_FIRST and self.judged_share >= _SURELY_ENOUGH:
            return None  # without the accepted ranges, which cost more than the answer
        try:
            expected = self.computed(lambda: solved.expected(self.grader.precision))
            if not is_answer and not self.computed(lambda: is_meant(solved)):
                return None
        except AuthorError:
            if isinstance(case, Drawn) and (case.plan.forced or self.problem.has_draft):
                return None  # forced draws may break a rule that plain ones keep
            raise
        self.evidence.append((expected.judged, expected.advisory or expected.excuse or ""))
        if is_answer:
            return None
        comparison = self.computed(lambda: compare(expected, output)) if outcome.status == "OK" else None
        result = case_result(family, family, outcome, comparison, expected.advisory)
        if result.verdict == "AC":
            return None
        if result.has_failed and self.problem.has_draft and text not in self._legal_inputs:
            result = as_guess(self.problem, result)
        failure = Failure(
            result=replace(result, output=output),
            input=text,
            answer=expected.answer,
            output=output,
            wrong_words=comparison.wrong_words if comparison else (),
            word_pattern=expected.word_pattern,
            untraced=expected.untraced,
            undecided=len(expected.undecided),
            sizes=", ".join(f"{each.name} = {size_named(case, each.name)}" for each in self.problem.sizes),
        )
        return Found(case, failure)
