"""What a run says before it grades: the cases, how outputs are judged, and what to beware of."""

from collections.abc import Iterator
from itertools import chain

from judge.comparison.tolerance import is_number
from judge.grading.exam import Exam
from judge.grading.options import Options
from judge.text import listed, plural


def header_lines(exam: Exam, options: Options) -> Iterator[str]:
    cases = f"{plural(len(exam.questions), 'case')} from {exam.suite.origin}"
    yield f"{exam.name}: {cases}, at {exam.precision}." if exam.problem else f"{cases}, {_method(exam)}."
    if package := exam.suite.package:
        yield f"Limits: {exam.limits.cpu_seconds:g} s of CPU time and {exam.limits.memory_mb} MB."
        if package.time_limit is None and options.time_limit is None:
            yield "Note: the package states no time limit, so that is the default for --time-limit."
        if package.validators and options.tolerance:
            yield "Note: your tolerance takes the place of the package's own output validator."
        if package.has_unused_validator and not exam.checker:
            yield "Note: the package's validator is not used, since problem.yaml lacks `validation: custom`."
    yield from (f"Note: {note}." for note in exam.notes)
    yield from _warnings(exam)


def _method(exam: Exam) -> str:
    if exam.checker:
        return f"judged by {listed([each.name for each in exam.checker.validators])}"
    if not exam.suite.package:
        return f"token by token {exam.tolerance}, as no problem was named with -p"
    ways = dict.fromkeys(
        f"{rules.tolerance}{'' if rules.case_sensitive else ', ignoring case'}"
        f"{', minding spaces' if rules.space_change_sensitive else ''}"
        for question in exam.questions
        if (rules := question.rules)
    )
    return f"token by token {'; or '.join(ways)}"


def _warnings(exam: Exam) -> Iterator[str]:
    tolerance = exam.tolerance
    for flag, value in (("--abs-tol", tolerance.absolute), ("--rel-tol", tolerance.relative)):
        if value is not None and value >= 1:
            meant = f" Did you mean {1 / value:g}?" if value >= 100 else ""
            yield f"Warning: {flag} {value:g} is so wide that very different numbers pass.{meant}"
            return
    words = (word for question in exam.questions for word in question.answer.split()) if tolerance else ()
    numbers = (word for word in words if is_number(word) and float(word))
    if (first := next(numbers, None)) and all(
        tolerance.accepts("0", each) for each in chain([first], numbers)
    ):
        yield "Warning: every answer lies within the tolerance of 0, so printing zeros passes."
