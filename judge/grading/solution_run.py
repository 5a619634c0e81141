"""One solution's way through a suite: which case is next, when to stop, and the result."""

from bisect import insort
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from judge.comparison.expected import ENOUGH_JUDGED
from judge.execution import Language, Program, build
from judge.execution.snapshot import read_sources
from judge.files import checksum
from judge.grading.grader import Grader, ReadyCase
from judge.grading.options import Options
from judge.grading.rerun_command import rerun_case
from judge.grading.results import CaseResult, Failure, SolutionResult, share_judged

# The verdict is settled by then, and each further one would cost the whole limit.
MAX_TIMEOUTS = 3
# Longer outputs are kept only from the first failure.
MAX_KEPT_OUTPUT = 32 << 10


@dataclass(frozen=True)
class Submission:
    path: Path
    grader: Grader
    languages: Mapping[str, Language]

    def sources(self, hidden: Sequence[Path]) -> dict[str, bytes]:
        files, package = read_sources(self.path, self.languages, hidden), self.grader.suite.package
        is_its_own = package and self.path.resolve().is_relative_to((package.root / "submissions").resolve())
        return package.filled_in(files) if package and is_its_own else files

    def build(self, options: Options, hidden: Sequence[Path]) -> Program:
        """Raises BuildFailed."""
        return build(
            self.path,
            languages=self.languages,
            command=options.command,
            confine=options.confine,
            hidden=hidden,
            files=self.sources(hidden),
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
        self._shown: int | None = None  # the first failure, or else the first case with no verdict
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
        if not (result.output_dropped and self._is_first(place, result)):
            self.record(place, result)

    def _is_first(self, place: int, result: CaseResult) -> bool:
        if result.verdict == "AC" or self._shown is None:
            return result.verdict != "AC"
        return (not result.has_failed, place) < (not self.results[self._shown].has_failed, self._shown)

    def record(self, place: int, result: CaseResult) -> None:
        self.results[place] = result
        if result.verdict == "TLE":
            insort(self._timeouts, place)
        if len(self._timeouts) >= MAX_TIMEOUTS:
            self._end = min(self._end, self._timeouts[MAX_TIMEOUTS - 1] + 1)
        unshown: int | None = place
        if self._is_first(place, result):
            self._shown, unshown = place, self._shown
            if self.options.fail_fast and result.has_failed:
                self._end = place + 1
        if unshown is not None and len(self.results[unshown].output or "") > MAX_KEPT_OUTPUT:
            self.results[unshown] = replace(self.results[unshown], output=None, output_dropped=True)

    def _verdict(self) -> str | None:
        if self._shown is not None and self.results[self._shown].has_failed:
            return self.results[self._shown].verdict
        if not self.finished:
            return None
        judged = share_judged([each.judged for each in self.results.values()])
        return "AC" if self._shown is None and (judged >= ENOUGH_JUDGED or not self.cases) else "NV"

    def result(self) -> SolutionResult:
        grader, first = self.submission.grader, self._shown
        return SolutionResult(
            path=self.submission.path,
            problem=grader.name,
            language=self.program.language,
            precision=grader.precision if grader.problem else None,
            verdict=self._verdict(),
            cases=tuple(self.results[place] for place in sorted(self.results) if place < self._end),
            total=len(self.cases),
            failure=None if first is None else self._failure(self.cases[first], self.results[first]),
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
            word_pattern=expected.word_pattern if expected else Failure.word_pattern,
            untraced=expected.untraced if expected else "",
            undecided=len(expected.undecided) if expected else 0,
            reproduce=rerun_case(self.submission.path, grader, self.options, result.name),
        )
