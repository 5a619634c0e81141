"""The brief shrinking that follows a failed `judge run`."""

import time
from dataclasses import replace

from judge.cases.generating import families_of
from judge.errors import AuthorError
from judge.execution import BuildFailed
from judge.grading.options import Options
from judge.grading.results import SolutionResult
from judge.grading.sitting import Submission
from judge.problems.reading import read_case
from judge.problems.workspace import Workspace
from judge.search.keeping import kept
from judge.search.reducing import REPEATABLE, reduce
from judge.search.trials import Found, Trials

SHRINK_SECONDS = 2
# Reading an input cannot be interrupted, and a longer one would overrun the time.
_LONGEST_INPUT = 4 << 20


def can_shrink(result: SolutionResult) -> bool:
    return (
        result.verdict in REPEATABLE
        and result.failure is not None
        and len(result.failure.input) <= _LONGEST_INPUT
    )


def with_shrunk(submission: Submission, options: Options, result: SolutionResult) -> SolutionResult:
    """Add a smaller input if one is found in time, and whether the program is flaky."""
    start, exam, failure = time.monotonic(), submission.exam, result.failure
    problem = exam.problem
    assert problem is not None and failure is not None
    try:
        program = submission.build(options, exam.hidden)
    except BuildFailed:  # it was edited since it was graded
        return result
    try:
        families = families_of(Workspace(problem.workspace), problem)
    except AuthorError:  # grading needs no generator, so a broken one must not hide the verdict
        families = {}
    found = Found(read_case(problem, failure.input), failure)
    with Trials(exam, program, options) as trials:
        reduced = reduce(trials, found, families, 0, start + SHRINK_SECONDS - time.monotonic())
    shrunk = None if reduced.best is found else kept(reduced.best.failure, submission.path, exam, options)
    return replace(result, shrunk=shrunk, flaky=reduced.flaky)
