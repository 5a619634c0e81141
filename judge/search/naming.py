"""Diagnosing a failure that a search found, with the small stored cases as further evidence."""

from collections.abc import Sequence
from dataclasses import replace

from judge.cases.suite import StoredCase, Suite, load_suite
from judge.diagnosis import diagnose
from judge.errors import JudgeError
from judge.grading.exam import Exam, set_exam
from judge.grading.results import Failure, SolutionResult
from judge.grading.sitting import Sitting, Submission
from judge.problems.workspace import Workspace
from judge.search.keeping import CASE_NAME, kept_path
from judge.search.reducing import REPEATABLE
from judge.search.trials import Trials

_SECONDS = 3
_LONGEST_STORED_INPUT = 16 << 10


def diagnosed(trials: Trials, failures: Sequence[Failure]) -> SolutionResult | None:
    """The first failure is the one to explain. None if the time was too short, or a run cannot show why."""
    if failures[0].result.verdict not in REPEATABLE or trials.interrupted:
        return None
    exam = _exam(trials, failures)
    sitting = Sitting(Submission(trials.program.source, exam, {}), trials.program, trials.options)
    with trials.within(_SECONDS):
        for place, question in enumerate(exam.questions):
            sitting.record(place, exam.judge(question, trials.run(question.stdin.decode(), question.answer)))
    result = sitting.result()
    return diagnose(exam, result) if result.failure and not trials.interrupted else None


def _exam(trials: Trials, failures: Sequence[Failure]) -> Exam:
    found = tuple(
        StoredCase(f"{CASE_NAME} ({number})", CASE_NAME, "", kept_path(text), text, None)
        for number, text in enumerate(dict.fromkeys(each.input for each in failures), 1)
    )
    problem = trials.problem
    try:
        suite = load_suite(Workspace(problem.workspace), problem.name)
        small = tuple(case for case in suite.cases if len(case.input) <= _LONGEST_STORED_INPUT)
        return set_exam(problem, replace(suite, cases=found + small), trials.options)
    except JudgeError:  # a search needs no stored case, so a damaged one must not hide its result
        return set_exam(problem, Suite(found, "", ()), trials.options)
