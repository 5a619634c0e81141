"""The functions behind `judge.load`, `judge.answer` and the rest. docs/api.md is their manual."""

from __future__ import annotations

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from judge.comparison.compare import Comparison
from judge.comparison.compare import compare as compare_expected
from judge.errors import UsageError
from judge.grading.known import work_out
from judge.grading.results import SolutionResult
from judge.problems.problem import PRECISIONS, Precision, Problem
from judge.problems.workspace import Workspace

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

StrPath = str | PathLike[str]


def load(name: str, *, workspace: StrPath = ".") -> Problem:
    """Load a problem from a workspace, or else from the built-in ones."""
    return Workspace(Path(workspace).absolute()).problem(name)


def _problem(problem: Problem | str) -> Problem:
    return load(problem) if isinstance(problem, str) else problem


def _precision(precision: Precision | None) -> Precision | None:
    if precision not in (None, *PRECISIONS):
        raise UsageError(f"precision is one of {', '.join(PRECISIONS)}, not {precision!r}")
    return precision


def answer(problem: Problem | str, input: str) -> str:
    """Return the correctly rounded output for an input's text. Raises InputError if it is not legal."""
    from judge.problems.reading import read_case
    from judge.problems.solving import Worked

    problem = _problem(problem)
    return Worked(problem, read_case(problem, input)).answer


def compare(
    problem: Problem | str, input: str, output: str, *, precision: Precision | None = None
) -> Comparison:
    """Compare an output with the accepted range for an input."""
    problem = _problem(problem)
    return compare_expected(
        work_out(problem, input, _precision(precision) or problem.precision).expected, output
    )


def grade(
    solution: StrPath,
    problem: Problem | str,
    *,
    cases: StrPath | None = None,
    precision: Precision | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    command: str | None = None,
    fail_fast: bool = False,
    sandbox: bool = True,
) -> SolutionResult:
    """Run a solution on a problem's cases, as `judge run` does."""
    from judge.cases.suite import load_suite, require_cases
    from judge.execution import load_languages
    from judge.grading.engine import grade_one
    from judge.grading.exam import set_exam
    from judge.grading.options import Options
    from judge.grading.sitting import Submission

    problem = _problem(problem)
    if not Path(solution).is_file():
        raise UsageError(f"{solution} is no file")
    options = Options(
        precision=_precision(precision),
        time_limit=time_limit,
        memory_limit=memory_limit,
        command=command,
        fail_fast=fail_fast,
        confine=sandbox,
    )
    workspace = Workspace(problem.workspace)
    suite = require_cases(
        load_suite(workspace, problem.name, None if cases is None else Path(cases)), problem.name
    )
    submission = Submission(Path(solution), set_exam(problem, suite, options), load_languages(workspace.root))
    return grade_one(submission, options)


def inputs(problem: Problem | str) -> SearchStrategy[str]:
    """Return a Hypothesis strategy for the texts of a problem's valid inputs."""
    from judge.search.strategies import input_texts

    return input_texts(_problem(problem))
