"""The brief shrinking that follows a failed `judge run`."""

import time
from dataclasses import replace

from judge.drawing.family_inputs import families_of
from judge.errors import AuthorError
from judge.execution import BuildFailed
from judge.grading.options import Options
from judge.grading.results import SolutionResult
from judge.grading.solution_run import Submission
from judge.problems.case import TextCase
from judge.problems.input_reader import read_case
from judge.problems.workspace import Workspace
from judge.search.found_case import kept
from judge.search.smallest_failure import REPEATABLE, reduce
from judge.search.trials import Found, Trials

SHRINK_SECONDS = 2
# Reading an input cannot be interrupted, and a longer one would overrun the time.
_LONGEST_INPUT = 4 << 20


def can_shrink(result: SolutionResult) -> bool:
    return (
        result.failure is not None
        and result.failure.result.symptom in REPEATABLE
        and len(result.failure.input) <= _LONGEST_INPUT
    )


def with_shrunk(submission: Submission, options: Options, result: SolutionResult) -> SolutionResult:
    """Add a smaller input if one is found in time, and whether the program is flaky."""
    start, grader, failure = time.monotonic(), submission.grader, result.failure
    problem = grader.problem
    assert problem is not None and failure is not None
    try:
        program = submission.build(options, grader.hidden)
    except BuildFailed:  # it was edited since it was graded
        return result
    try:
        families = families_of(Workspace(problem.workspace), problem)
    except AuthorError:  # grading needs no generator, so a broken one must not hide the verdict
        families = {}
    found = Found(TextCase(failure.input, read_case(problem, failure.input)), failure)
    with Trials(grader, program, options) as trials:
        reduced = reduce(trials, found, families, 0, start + SHRINK_SECONDS - time.monotonic())
    shrunk = None if reduced.best is found else kept(reduced.best.failure, submission.path, grader, options)
    return replace(result, shrunk=shrunk, flaky=reduced.flaky)
