"""Crashes that the input's integers tell from the runs that end well."""

from typing import NamedTuple

from judge.diagnosis.memo import MEMO
from judge.diagnosis.readings import crashed_in_arithmetic
from judge.grading.exam import Question
from judge.grading.results import CaseResult, Diagnosis
from judge.problems.fields import Int
from judge.problems.problem import Problem
from judge.problems.reading import read_case

# With fewer runs that end well, some field would separate them from a crash by chance.
_ENOUGH_SURVIVORS = 8


class _Span(NamedTuple):
    most: int
    has_zero: bool


def _integers(problem: Problem, question: Question) -> dict[str, _Span]:
    def make() -> dict[str, _Span]:
        case = read_case(problem, question.stdin.decode())
        values = {each.name: case[each.name].nearest for each in problem.fields if isinstance(each, Int)}
        return {name: _Span(int(each.max(initial=0)), not each.all()) for name, each in values.items()}

    return MEMO.get((question, "integers"), make, lambda made: 200 * len(made))


def crash_pattern(
    problem: Problem, cases: list[tuple[Question, CaseResult]], *, complete: bool
) -> tuple[Diagnosis, ...]:
    """Cases run from small to large, so without all of them any first crash looks like a limit."""
    crashes = [(question, result) for question, result in cases if result.verdict == "RE"]
    survivors = [question for question, result in cases if result.verdict in ("AC", "WA", "PE")]
    if not crashes or len(survivors) < _ENOUGH_SURVIVORS:
        return ()
    crashed = [_integers(problem, question) for question, _ in crashes]
    telling = len(crashes) > 1 or crashed_in_arithmetic(crashes[0][1])
    zero = [name for name in crashed[0] if telling and all(each[name].has_zero for each in crashed)]
    least = {each.name: min(spans[each.name].most for spans in crashed) for each in problem.sizes if complete}
    largest = dict.fromkeys(least, 0)
    for question in survivors:
        if not zero and not least:
            break
        spans = _integers(problem, question)
        zero = [name for name in zero if not spans[name].has_zero]
        least = {name: size for name, size in least.items() if spans[name].most < size}
        largest = {name: max(largest[name], spans[name].most) for name in least}
    if len(zero) == 1 and not least:
        summary = f"It crashes on exactly the cases where {zero[0]} is 0, or holds a 0."
        return (Diagnosis("crash-on-zero", summary, f"Handle {zero[0]} = 0, which is legal."),)
    if least and not zero and not any(crashed_in_arithmetic(result) for _, result in crashes):
        limits = "; ".join(
            f"on every case with {name} >= {size}, and on none with {name} <= {largest[name]}"
            for name, size in least.items()
        )
        return (Diagnosis("size-limit", f"It crashes {limits}."),)
    return ()
