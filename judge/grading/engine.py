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
from judge.grading.exam import Question
from judge.grading.journal import Journal
from judge.grading.options import Options
from judge.grading.results import CaseResult, SolutionResult
from judge.grading.sitting import Sitting, Submission

# A compiler cannot be interrupted, so a stop does not wait long for a job.
_STOP_SECONDS = 2


@dataclass(frozen=True)
class Listener:
    """Both get the submission's index, and are called one at a time, from any thread."""

    on_result: Callable[[int, SolutionResult], None]
    on_case: Callable[[int, CaseResult], None] = lambda index, result: None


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
        problem=submission.exam.name,
        language=language.name if language else "command",
        precision=submission.exam.precision if submission.exam.problem else None,
        verdict="CE",
        total=len(submission.exam.questions),
        build_message=error.message,
    )


def diagnosed(submission: Submission, options: Options, result: SolutionResult) -> SolutionResult:
    if not options.diagnose or result.failure is None or submission.exam.checker:
        return result
    from judge.diagnosis import diagnose

    return diagnose(submission.exam, result)


class _Engine:
    def __init__(
        self, submissions: Sequence[Submission], options: Options, listener: Listener, journal: Journal
    ):
        self.options, self.listener, self.journal = options, listener, journal
        self.unstarted = enumerate(submissions)
        self.under_way: dict[int, Sitting] = {}
        self.building = 0
        self.turn = threading.Condition()
        self.error: BaseException | None = None
        self.stopped = False
        self.hidden = sorted({folder for each in submissions for folder in each.exam.hidden})
        self.runners = [
            Runner(confine=options.confine, cold=options.cold, hidden=self.hidden)
            for _ in range(options.jobs)
        ]
        self.question_key = cache(_question_key)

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
                for index, sitting in self.under_way.items():
                    self.listener.on_result(index, sitting.result())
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
                while index_and_sitting := self._next_sitting():
                    self._sit(runner, *index_and_sitting)
                    runner.close()
        except BaseException as error:
            self.error = self.error or error
            self._stop()
        finally:
            end.set()

    def _next_sitting(self) -> tuple[int, Sitting] | None:
        while True:
            with self.turn:
                upcoming = None if self.stopped else next(self.unstarted, None)
                while upcoming is None:
                    open_ones = [pair for pair in self.under_way.items() if pair[1].has_waiting]
                    if self.stopped or open_ones or not self.building:
                        return None if self.stopped or not open_ones else open_ones[0]
                    self.turn.wait()
                self.building += 1
            sitting = self._begin(*upcoming)
            with self.turn:
                self.building -= 1
                if sitting:
                    self.under_way[upcoming[0]] = sitting
                self.turn.notify_all()
            if sitting:
                return upcoming[0], sitting

    def _begin(self, index: int, submission: Submission) -> Sitting | None:
        options = self.options
        try:
            program = submission.build(options, self.hidden)
        except BuildFailed as error:
            with self.turn:
                self.listener.on_result(index, failed_build(submission, options, error))
            return None
        sitting = Sitting(submission, program, options)
        kept = self.journal.recall(sitting.key) if options.resume else {}
        for place, question in enumerate(sitting.questions if kept else ()):
            if result := kept.get(self.question_key(question)):
                sitting.restore(place, result)
        return sitting

    def _sit(self, runner: Runner, index: int, sitting: Sitting) -> None:
        exam = sitting.submission.exam
        while True:
            with self.turn:
                place = sitting.take()
                is_last = place is None and sitting.finished and self.under_way.pop(index, None) is not None
            if place is None:
                break
            question = sitting.questions[place]
            outcome = runner.run(sitting.program, question.stdin, exam.limits_for(question.answer))
            try:
                result = exam.judge(question, outcome, runner)
            except JudgeFault as fault:
                raise JudgeFault(f"while grading {label(sitting.submission.path)}: {fault}") from None
            with self.turn:
                sitting.running -= 1
                sitting.record(place, result)
                kept = sitting.results[place]
                self.listener.on_case(index, result)
            self.journal.keep(sitting.key, self.question_key(question), kept)
        if is_last:
            final = diagnosed(sitting.submission, self.options, sitting.result())
            with self.turn:
                self.listener.on_result(index, final)


def _question_key(question: Question) -> str:
    case = question.case
    texts = (case.name, case.family, case.input, question.answer, question.advisory or "")
    return checksum(*texts, repr((question.rules, case.arguments)))[:32]
