"""`answer` and `diff`: one input at a time."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from judge.cli.shared import PrecisionOption, ProblemName, Python, here
from judge.errors import UsageError
from judge.files import is_stdin, label, read_argument

if TYPE_CHECKING:
    from judge.numerics.precisions import Precision
    from judge.problems.case import Case
    from judge.problems.problem import Problem


def answer(
    problem: ProblemName,
    input: Annotated[Path | None, typer.Argument(help="By default standard input.")] = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show the named values, the true values and what is accepted.")
    ] = False,
    row: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="With --explain: the output's row, from 1.")
    ] = None,
    precision: PrecisionOption = None,
    python: Python = None,
) -> None:
    """Print the correctly rounded answer for an input, or how it is worked out.

    Example: judge answer rmsnorm input.txt --explain --row 2
    """
    from judge.problems.input_reader import read_case
    from judge.references.solving import solve
    from judge.reports.console import progress, say, warn

    if not explain and (row or precision):
        raise UsageError("--row and --precision need --explain: the answer itself depends on neither")
    loaded = here(python).problem(problem)
    case = read_case(loaded, read_argument(input), label(input))
    if explain:
        with progress("Working the answer out"):
            lines = _explanation(loaded, case, precision or loaded.precision, row)
        say("\n".join(lines))
        return
    with progress("Working the answer out"):
        solved = solve(loaded, case)
        expected = solved.answered
    sys.stdout.write(expected.answer)
    if note := solved.remark():
        warn(f"Note: {note}.")
    if expected.advisory:
        warn(f"Note: this input is advisory, since {expected.advisory}.")
    if expected.undecided:
        from judge.reports.result_text import undecided_note

        warn(f"Note: {undecided_note(len(expected.undecided))}.")


def _explanation(problem: Problem, case: Case, precision: Precision, row: int | None) -> list[str]:
    from judge.diagnosis.explain import Example
    from judge.references.solving import solve
    from judge.reports.explanation import example_lines, range_lines

    if problem.program:
        return list(range_lines(solve(problem, case).expected(precision), row))
    return list(example_lines(Example(problem, case, precision), row))


def diff(
    problem: ProblemName, input: Path, output: Path, precision: PrecisionOption = None, python: Python = None
) -> None:
    """Check an output against the accepted range for an input. Either file may be -, for standard input.

    Example: python solution.py < input.txt | judge diff rmsnorm input.txt -
    """
    from judge.comparison.compare import compare
    from judge.grading.range_cache import recall
    from judge.reports.console import progress
    from judge.reports.terminal import show_comparison

    if is_stdin(input) and is_stdin(output):
        raise UsageError("only one of the input and the output can be standard input")
    loaded, text, printed = here(python).problem(problem), read_argument(input), read_argument(output)
    with progress("Working the ranges out"):
        expected = recall(loaded, text, precision or loaded.precision, label(input)).expected
    comparison = compare(expected, printed)
    show_comparison(comparison, len(expected.undecided))
    raise typer.Exit(2 if comparison.lacks_evidence else 0 if comparison.passed else 1)
