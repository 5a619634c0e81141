"""`answer` and `diff`: one input at a time."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from judge.cli.shared import PrecisionOption, ProblemName, here
from judge.errors import UsageError
from judge.files import is_stdin, label, read_argument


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
) -> None:
    """Print the correctly rounded answer for an input, or how it is worked out.

    Example: judge answer rmsnorm input.txt --explain --row 2
    """
    from judge.cases.solving import Solved
    from judge.problems.input_reader import read_case
    from judge.reports.result_text import undecided_note
    from judge.reports.terminal import say, warn

    if not explain and (row or precision):
        raise UsageError("--row and --precision need --explain: the answer itself depends on neither")
    loaded = here().problem(problem)
    case = read_case(loaded, read_argument(input), label(input))
    solved = Solved(loaded, case)
    if explain and loaded.program:
        from judge.reports.explanation import range_lines

        say("\n".join(range_lines(solved.expected(precision), row)))
        return
    if explain:
        from judge.diagnosis.explain import Example
        from judge.reports.explanation import example_lines

        say("\n".join(example_lines(Example(loaded, case, precision or loaded.precision), row)))
        return
    expected = solved.expected(None if loaded.program else "exact")
    sys.stdout.write(expected.answer)
    if expected.advisory:
        warn(f"Note: this input is advisory, since {expected.advisory}.")
    if expected.undecided:
        warn(f"Note: {undecided_note(len(expected.undecided))}.")


def diff(problem: ProblemName, input: Path, output: Path, precision: PrecisionOption = None) -> None:
    """Check an output against the accepted range for an input. Either file may be -, for standard input.

    Example: python solution.py < input.txt | judge diff rmsnorm input.txt -
    """
    from judge.comparison.compare import compare
    from judge.grading.range_cache import recall
    from judge.reports.terminal import show_comparison

    if is_stdin(input) and is_stdin(output):
        raise UsageError("only one of the input and the output can be standard input")
    loaded, text, printed = here().problem(problem), read_argument(input), read_argument(output)
    expected = recall(loaded, text, precision or loaded.precision, label(input)).expected
    comparison = compare(expected, printed)
    show_comparison(comparison, len(expected.undecided))
    raise typer.Exit(0 if comparison.passed else 1)
