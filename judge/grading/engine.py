"""Grading many solutions on a few threads.

A job stays with one solution, whose warm helper it then reuses. When no solution is left to begin, it
helps with one that is under way. So one solution uses all jobs, and a batch holds few results in memory.
"""

import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from judge.cachedir import prune_cache
from judge.errors import JudgeFault
from judge.execution import Aborted, BuildFailed, Runner, language_of
from judge.files import checksum, label
from judge.grading.grader import Grader, ReadyCase
from judge.grading.journal import Journal
from judge.grading.options import Options
from judge.grading.results import CaseResult, SolutionResult
from judge.grading.solution_run import SolutionRun, Submission

# A compiler cannot be interrupted, so a stop does not wait long for a job.
_STOP_SECONDS = 2


@dataclass(frozen=True)
class Listener:
    """The first two get the submission's index, and are called one at a time, from any thread."""

    on_result: Callable[[int, SolutionResult], None]
    on_case: Callable[[int, CaseResult], None] = lambda index, result: None
    #: Adds to a finished result, such as its diagnoses. Several jobs may call it at once.
    complete: Callable[[Grader, SolutionResult], SolutionResult] = lambda grader, result: result


def grade(
    submissions: Sequence[Submission], options: Options, listener: Listener, journal: Journal | None = None
) -> None:
    """On KeyboardInterrupt, the listener first gets what is known of unfinished solutions."""
    with journal or Journal() as opened:
        _Engine(submissions, options, listener, opened).run()
    prune_cache()


def grade_one(submission: Submission, options: Options) -> SolutionResult:
    results: list[SolutionResult] = []
    grade([submission], options, Listener(lambda _, result: results.append(result)))
    return results[0]


def failed_build(submission: Submission, options: Options, error: BuildFailed) -> SolutionResult:
    language = None if options.command else language_of(submission.path, submission.languages)
    return SolutionResult(
        path=submission.path,
        problem=submission.grader.name,
        language=language.name if language else "command",
        precision=submission.grader.precision if submission.grader.problem else None,
        verdict="CE",
        total=len(submission.grader.cases),
        build_message=error.message,
    )


class _Engine:
    def __init__(
        self, submissions: Sequence[Submission], options: Options, listener: Listener, journal: Journal
    ):
        self.options, self.listener, self.journal = options, listener, journal
        self.unstarted = enumerate(submissions)
        self.under_way: dict[int, SolutionRun] = {}
        self.building = 0
        self.turn = threading.Condition()
        self.error: BaseException | None = None
        self.stopped = False
        self.hidden = sorted({folder for each in submissions for folder in each.grader.hidden})
        self.runners = [
            Runner(confine=options.confine, cold=options.cold, hidden=self.hidden)
            for _ in range(options.jobs)
        ]
        self.case_key = cache(_case_key)

    def run(self) -> None:
        ends = [threading.Event() for _ in self.runners]
        try:
            for runner, end in zip(self.runners, ends, strict=True):
                threading.Thread(target=self._job, args=(runner, end), daemon=True).start()
            for end in ends:
                end.wait()
        except KeyboardInterrupt:
            self._stop()
            for end in ends:
                end.wait(_STOP_SECONDS)
            with self.turn:
                for index, solution_run in self.under_way.items():
                    self.listener.on_result(index, solution_run.result())
            raise
        if self.error:
            raise self.error

    def _stop(self) -> None:
        with self.turn:
            self.stopped = True
            self.turn.notify_all()
        for runner in self.runners:
            runner.abort()

    def _job(self, runner: Runner, end: threading.Event) -> None:
        try:
            with runner, suppress(Aborted):
                while index_and_run := self._next_run():
                    self._work_on(runner, *index_and_run)
                    runner.close()
        except BaseException as error:
            self.error = self.error or error
            self._stop()
        finally:
            end.set()

    def _next_run(self) -> tuple[int, SolutionRun] | None:
        while True:
            with self.turn:
                upcoming = None if self.stopped else next(self.unstarted, None)
                while upcoming is None:
                    open_ones = [pair for pair in self.under_way.items() if pair[1].has_waiting]
                    if self.stopped or open_ones or not self.building:
                        return None if self.stopped or not open_ones else open_ones[0]
                    self.turn.wait()
                self.building += 1
            solution_run = self._begin(*upcoming)
            with self.turn:
                self.building -= 1
                if solution_run:
                    self.under_way[upcoming[0]] = solution_run
                self.turn.notify_all()
            if solution_run:
                return upcoming[0], solution_run

    def _begin(self, index: int, submission: Submission) -> SolutionRun | None:
        options = self.options
        try:
            program = submission.build(options, self.hidden)
        except BuildFailed as error:
            with self.turn:
                self.listener.on_result(index, failed_build(submission, options, error))
            return None
        solution_run = SolutionRun(submission, program, options)
        kept = self.journal.recall(solution_run.key) if options.resume else {}
        for place, ready in enumerate(solution_run.cases if kept else ()):
            if result := kept.get(self.case_key(ready)):
                solution_run.restore(place, result)
        return solution_run

    def _work_on(self, runner: Runner, index: int, solution_run: SolutionRun) -> None:
        grader = solution_run.submission.grader
        while True:
            with self.turn:
                place = solution_run.take()
                is_last = (
                    place is None and solution_run.finished and self.under_way.pop(index, None) is not None
                )
            if place is None:
                break
            ready = solution_run.cases[place]
            try:
                result = grader.run(ready, solution_run.program, runner)
            except JudgeFault as fault:
                raise JudgeFault(f"while grading {label(solution_run.submission.path)}: {fault}") from None
            with self.turn:
                solution_run.running -= 1
                solution_run.record(place, result)
                kept = solution_run.results[place]
                self.listener.on_case(index, result)
            self.journal.keep(solution_run.key, self.case_key(ready), kept)
        if is_last:
            final = self.listener.complete(solution_run.submission.grader, solution_run.result())
            with self.turn:
                self.listener.on_result(index, final)


def _case_key(ready: ReadyCase) -> str:
    case = ready.stored
    texts = (case.name, case.family, case.input, ready.answer, ready.advisory or "", str(ready.excused))
    return checksum(*texts, repr((ready.rules, case.arguments)))[:32]
