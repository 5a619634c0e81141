"""Diagnosing a failure that a search found, with the small stored cases as further evidence."""

from collections.abc import Sequence

from judge.cases.suite import StoredCase, Suite
from judge.diagnosis import diagnose
from judge.errors import JudgeError
from judge.grading.exam import Exam, set_exam
from judge.grading.results import Failure, SolutionResult
from judge.grading.sitting import Sitting, Submission
from judge.search.keeping import CASE_NAME, kept_path
from judge.search.reducing import REPEATABLE
from judge.search.supply import small_stored_cases
from judge.search.trials import Trials

_SECONDS = 3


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
        return set_exam(problem, Suite(found + small_stored_cases(problem), "", ()), trials.options)
    except JudgeError:  # a stored case that the formula no longer fits
        return set_exam(problem, Suite(found, "", ()), trials.options)
