"""The functions behind `judge.load`, `judge.answer` and the rest. docs/api.md is their manual."""

from __future__ import annotations

import sys
from dataclasses import replace
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING

from judge.comparison.compare import Comparison
from judge.comparison.compare import compare as compare_expected
from judge.errors import UsageError
from judge.grading.range_cache import work_out
from judge.grading.results import SolutionResult
from judge.numerics.precisions import PRECISIONS, Precision
from judge.problems.problem import Problem
from judge.problems.workspace import Workspace

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

StrPath = str | PathLike[str]

# As on the command line.
_MAX_SECONDS, _MAX_MEGABYTES, _MAX_JOBS = 10**6, 1 << 24, 1024


def load(name: str, *, workspace: StrPath = ".", python: StrPath | None = None) -> Problem:
    """Load a problem from a workspace, or else from the built-in ones."""
    _require(isinstance(name, str), "name", "a problem's name, such as 'rmsnorm'", name)
    root = _path("workspace", workspace)
    if not root.is_dir():
        raise UsageError(f"the workspace {root} is no folder")
    return Workspace(root.absolute(), None if python is None else _path_text("python", python)).problem(name)


def answer(problem: Problem | str, input: str) -> str:
    """Return the correctly rounded output for an input's text. Raises InputError if it is not legal."""
    from judge.problems.input_reader import read_case
    from judge.references.solving import solve

    problem = _problem(problem)
    return solve(problem, read_case(problem, _text("input", input))).answer


def compare(
    problem: Problem | str, input: str, output: str, *, precision: Precision | None = None
) -> Comparison:
    """Compare an output with the accepted range for an input."""
    problem, output = _problem(problem), _text("output", output)
    known = work_out(problem, _text("input", input), _precision(precision) or problem.precision)
    return compare_expected(known.expected, output)


def grade(
    solution: StrPath,
    problem: Problem | str,
    *,
    cases: StrPath | None = None,
    precision: Precision | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    command: str | None = None,
    jobs: int | None = None,
    fail_fast: bool = False,
    sandbox: bool = True,
    python: StrPath | None = None,
) -> SolutionResult:
    """Run a solution on a problem's cases, as `judge run` does."""
    if sys.platform == "win32":
        raise UsageError("solutions run on Linux and macOS. On Windows, use WSL.")
    from judge.diagnosis import diagnose
    from judge.execution import load_languages, require_toolchain
    from judge.grading.engine import grade_one
    from judge.grading.grader import make_grader
    from judge.grading.options import Options, default_jobs
    from judge.grading.solution_run import Submission
    from judge.suites.suite import load_suite, require_cases

    path = _path("solution", solution)
    if not path.is_file():
        raise UsageError(f"{path} is no file: grade takes the solution's path first, then the problem")
    problem = load(problem, python=python) if isinstance(problem, str) else _problem(problem)
    _check_limit("time_limit", time_limit, "a number of seconds", (int, float), _MAX_SECONDS)
    _check_limit("memory_limit", memory_limit, "a whole number of MB", (int,), _MAX_MEGABYTES)
    _check_limit("jobs", jobs, "a whole number", (int,), _MAX_JOBS)
    is_command = command is None or (isinstance(command, str) and command.strip() != "")
    _require(is_command, "command", "one string, such as 'pypy3 {}'", command)
    for name, flag in (("fail_fast", fail_fast), ("sandbox", sandbox)):
        _require(isinstance(flag, bool), name, "True or False", flag)
    options = Options(
        precision=_precision(precision),
        time_limit=time_limit,
        memory_limit=memory_limit,
        command=command,
        python=None if python is None else _path_text("python", python),
        jobs=jobs or default_jobs(),
        fail_fast=fail_fast,
        confine=sandbox,
    )
    workspace = Workspace(problem.workspace)
    languages = load_languages(workspace.root, options.python)
    require_toolchain(path, languages, command, confine=sandbox)
    suite = load_suite(workspace, problem.name, None if cases is None else _path("cases", cases))
    grader = make_grader(problem, require_cases(suite, problem.name), options)
    result = diagnose(grader, grade_one(Submission(path, grader, languages), options))
    return replace(result, notes=tuple(grader.notes))


def inputs(problem: Problem | str) -> SearchStrategy[str]:
    """Return a Hypothesis strategy for the texts of a problem's valid inputs."""
    from judge.search.strategies import input_texts

    return input_texts(_problem(problem))


def _require(holds: bool, name: str, wanted: str, value: object) -> None:
    if not holds:
        raise UsageError(f"{name} must be {wanted}, not {value!r:.80}")


def _problem(problem: Problem | str) -> Problem:
    _require(isinstance(problem, Problem | str), "problem", "a name, or a Problem from judge.load", problem)
    return load(problem) if isinstance(problem, str) else problem


def _path(name: str, value: StrPath) -> Path:
    return Path(_path_text(name, value))


def _path_text(name: str, value: StrPath) -> str:
    _require(isinstance(value, str | PathLike), name, "a path", value)
    return fspath(value)


def _text(name: str, value: str) -> str:
    _require(isinstance(value, str), name, "the text itself, as a str (read a file, decode bytes)", value)
    return value.replace("\r\n", "\n")


def _precision(precision: Precision | None) -> Precision | None:
    _require(precision in (None, *PRECISIONS), "precision", f"one of {', '.join(PRECISIONS)}", precision)
    return precision


def _check_limit(name: str, value: float | None, unit: str, types: tuple[type, ...], most: int) -> None:
    fits = value is None or (isinstance(value, types) and not isinstance(value, bool) and 0 < value <= most)
    _require(fits, name, f"{unit} above 0, and at most {most}", value)
