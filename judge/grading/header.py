"""What a run says before it grades: the cases, how outputs are judged, and what to beware of."""

from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING

from judge.comparison.tolerance import is_number
from judge.grading.grader import Grader
from judge.grading.options import Options
from judge.text import listed, plural

if TYPE_CHECKING:
    from judge.statements.pasted import PastedStatement

_SHOWN = 36


def header_lines(grader: Grader, options: Options) -> Iterator[str]:
    cases = f"{plural(len(grader.cases), 'case')} from {grader.suite.origin}"
    if grader.problem is None:
        yield f"{cases}, {_method(grader)}."
    else:
        yield f"{grader.name}: {cases}, at {grader.precision}."
    if grader.suite.statement:
        yield from sample_lines(grader.suite.statement)
    if package := grader.suite.package:
        yield f"Limits: {grader.limits.cpu_seconds:g} s of CPU time and {grader.limits.memory_mb} MB."
        if package.time_limit is None and options.time_limit is None:
            yield "Note: the package states no time limit, so that is the default for --time-limit."
        if package.validators and options.tolerance:
            yield "Note: your tolerance takes the place of the package's own output validator."
        if package.has_unused_validator and not grader.checker:
            yield "Note: the package's validator is not used, since problem.yaml lacks `validation: custom`."
    yield from (f"Note: {note}." for note in grader.notes)
    yield from _warnings(grader)


def sample_lines(statement: "PastedStatement") -> Iterator[str]:
    def shortened(text: str) -> str:
        lines = text.splitlines() or ["(nothing)"]
        more = f" ({len(lines):,} lines, the last {lines[-1][:_SHOWN]})" if len(lines) > 1 else ""
        return lines[0][:_SHOWN] + "..." * (len(lines[0]) > _SHOWN) + more

    for number, each in enumerate(statement.samples, 1):
        yield f"  sample-{number}, from line {each.line}"
        yield f"    input   {shortened(each.input)}"
        yield f"    output  {shortened(each.output)}"
    if statement.had_line_numbers:
        yield "Note: the samples' lines were numbered, and those numbers are left out."


def _method(grader: Grader) -> str:
    if grader.checker:
        return f"judged by {listed([each.name for each in grader.checker.validators])}"
    if grader.suite.statement:
        return f"token by token {grader.tolerance}"
    if not grader.suite.package:
        return f"token by token {grader.tolerance}, as no problem was named with -p"
    ways = dict.fromkeys(
        f"{rules.tolerance}{'' if rules.case_sensitive else ', ignoring case'}"
        f"{', minding spaces' if rules.space_change_sensitive else ''}"
        for ready in grader.cases
        if (rules := ready.rules)
    )
    return f"token by token {'; or '.join(ways)}"


def _warnings(grader: Grader) -> Iterator[str]:
    tolerance = grader.tolerance
    for flag, value in (("--abs-tol", tolerance.absolute), ("--rel-tol", tolerance.relative)):
        if value is not None and value >= 1:
            meant = f" Did you mean {1 / value:g}?" if value >= 100 else ""
            yield f"Warning: {flag} {value:g} is so wide that very different numbers pass.{meant}"
            return
    words = (word for ready in grader.cases for word in ready.answer.split()) if tolerance else ()
    numbers = (word for word in words if is_number(word) and float(word))
    if (first := next(numbers, None)) and all(
        tolerance.accepts("0", each) for each in chain([first], numbers)
    ):
        yield "Warning: every answer lies within the tolerance of 0, so printing zeros passes."
