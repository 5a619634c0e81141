"""One solution's way through a suite: which case is next, when to stop, and the result."""

from bisect import insort
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from judge.execution import Language, Program, build
from judge.files import checksum
from judge.grading.grader import Grader, ReadyCase
from judge.grading.options import Options
from judge.grading.rerun_command import rerun_case
from judge.grading.results import CaseResult, Failure, SolutionResult

# The verdict is settled by then, and each further one would cost the whole limit.
MAX_TIMEOUTS = 3
# Longer outputs are kept only from the first failure.
MAX_KEPT_OUTPUT = 32 << 10


@dataclass(frozen=True)
class Submission:
    path: Path
    grader: Grader
    languages: Mapping[str, Language]

    def build(self, options: Options, hidden: Sequence[Path]) -> Program:
        """Raises BuildFailed."""
        return build(
            self.path,
            languages=self.languages,
            command=options.command,
            confine=options.confine,
            hidden=hidden,
        )


class SolutionRun:
    """Not thread-safe. The result does not depend on the order in which cases finish."""

    def __init__(self, submission: Submission, program: Program, options: Options) -> None:
        self.submission, self.program, self.options = submission, program, options
        self.cases = submission.grader.cases
        self.results: dict[int, CaseResult] = {}
        self.running = 0
        self.has_waiting = True
        self.key = checksum(
            program.fingerprint, submission.grader.checksum, f"{options.cold} {options.confine}"
        )[:32]
        self._end = len(self.cases)
        self._first_failure = len(self.cases)
        self._timeouts: list[int] = []
        places = range(len(self.cases))
        self._waiting = iter(sorted(places, key=lambda at: self.cases[at].stored.name != options.first))

    def take(self) -> int | None:
        """Return the place of the next case to run."""
        place = next((at for at in self._waiting if at < self._end and at not in self.results), None)
        self.has_waiting = place is not None
        self.running += self.has_waiting
        return place

    @property
    def finished(self) -> bool:
        return not self.running and all(place in self.results for place in range(self._end))

    def restore(self, place: int, result: CaseResult) -> None:
        """Take over an earlier run's result, in order. A first failure is run again if its output is gone."""
        if not (result.output_dropped and result.verdict != "AC" and place < self._first_failure):
            self.record(place, result)

    def record(self, place: int, result: CaseResult) -> None:
        self.results[place] = result
        if result.verdict == "TLE":
            insort(self._timeouts, place)
        if len(self._timeouts) >= MAX_TIMEOUTS:
            self._end = min(self._end, self._timeouts[MAX_TIMEOUTS - 1] + 1)
        if result.verdict != "AC" and place < self._first_failure:
            self._first_failure, place = place, self._first_failure
            if self.options.fail_fast:
                self._end = self._first_failure + 1
        if place in self.results and len(self.results[place].output or "") > MAX_KEPT_OUTPUT:
            self.results[place] = replace(self.results[place], output=None, output_dropped=True)

    def result(self) -> SolutionResult:
        grader, failed = self.submission.grader, self._first_failure in self.results
        first = self._first_failure
        return SolutionResult(
            path=self.submission.path,
            problem=grader.name,
            language=self.program.language,
            precision=grader.precision if grader.problem else None,
            verdict=self.results[first].verdict if failed else "AC" if self.finished else None,
            cases=tuple(self.results[place] for place in sorted(self.results) if place < self._end),
            total=len(self.cases),
            failure=self._failure(self.cases[first], self.results[first]) if failed else None,
        )

    def _failure(self, ready: ReadyCase, result: CaseResult) -> Failure:
        grader = self.submission.grader
        output = ready.answer if result.output is None else result.output
        expected = grader.expected(ready.stored) if grader.problem and result.mismatch else None
        return Failure(
            result=result,
            about=ready.stored.about,
            input=ready.stdin.decode(),
            answer=ready.answer,
            output=output,
            wrong_words=grader.compare(ready, output).wrong_words
            if result.mismatch and not grader.checker
            else (),
            marks=expected.marks if expected else "",
            undecided=len(expected.undecided) if expected else 0,
            reproduce=rerun_case(self.submission.path, grader, self.options, result.name),
        )
