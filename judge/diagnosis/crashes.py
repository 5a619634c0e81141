"""Crashes that a size or a zero tells from the runs that end well."""

from typing import NamedTuple

from judge.diagnosis.forecasts import TracedCase
from judge.diagnosis.memo import remembered
from judge.diagnosis.parsed_outputs import SMALL, ParsedOutput, crashed_in_arithmetic
from judge.diagnosis.printed_cells import PrintedCases
from judge.grading.grader import Grader, ReadyCase
from judge.grading.results import CaseResult, Diagnosis
from judge.numerics.graph import ancestry
from judge.numerics.passes import simulate
from judge.numerics.primitives import DIV, MOVE
from judge.problems.fields import Int
from judge.problems.input_reader import read_case
from judge.problems.problem import Problem
from judge.problems.trace import arrays_in

# With fewer runs that end well, some field would separate them from a crash by chance.
_ENOUGH_SURVIVORS = 8


class _Span(NamedTuple):
    most: int
    has_zero: bool


def _integers(problem: Problem, ready: ReadyCase) -> dict[str, _Span]:
    def make() -> dict[str, _Span]:
        case = read_case(problem, ready.stdin.decode())
        values = {each.name: case[each.name].nearest for each in problem.fields if isinstance(each, Int)}
        return {name: _Span(int(each.max(initial=0)), not each.all()) for name, each in values.items()}

    return remembered((ready, "integers"), make, lambda made: 200 * len(made))


def crash_pattern(
    problem: Problem, cases: list[tuple[ReadyCase, CaseResult]], *, complete: bool
) -> tuple[Diagnosis, ...]:
    """Cases run from small to large, so without all of them any first crash looks like a limit."""
    crashes = [(ready, result) for ready, result in cases if result.verdict == "RE"]
    survivors = [ready for ready, result in cases if result.verdict in ("AC", "WA", "PE")]
    if not crashes or len(survivors) < _ENOUGH_SURVIVORS:
        return ()
    crashed = [_integers(problem, ready) for ready, _ in crashes]
    telling = len(crashes) > 1 or crashed_in_arithmetic(crashes[0][1])
    zero = [name for name in crashed[0] if telling and all(each[name].has_zero for each in crashed)]
    least = {each.name: min(spans[each.name].most for spans in crashed) for each in problem.sizes if complete}
    largest = dict.fromkeys(least, 0)
    for ready in survivors:
        if not zero and not least:
            break
        spans = _integers(problem, ready)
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


def zero_divisor(
    grader: Grader, failures: list[ParsedOutput], passes: list[ParsedOutput]
) -> tuple[Diagnosis, ...]:
    """A division that the formula makes only where it is defined, and the program everywhere."""
    broken = [each for each in failures if each.crashed_in_arithmetic or each.has("nan-or-inf")]
    small = [
        each for each in broken if each.ready.characters <= SMALL and (each.words or not each.wrong_words)
    ]
    if not small or len(passes) < _ENOUGH_SURVIVORS:
        return ()
    names = set.intersection(*(_zero_divisors(each.traced) for each in PrintedCases(grader, small)))
    for output in PrintedCases(grader, passes) if names else ():
        names -= _zero_divisors(output.traced)
    if len(names) != 1:
        return ()
    name = names.pop()
    summary = f"It crashes or prints nan on exactly the cases where {name} is 0, or holds a 0."
    return (Diagnosis("division-by-zero", summary, f"The statement says what to do where {name} is 0."),)


def _zero_divisors(traced: TracedCase) -> set[str]:
    def make() -> set[str]:
        divisors = set()
        for node in (each.args[1] for each in ancestry(traced.nodes) if each.op is DIV):
            divisors.add(node)
            while node.op is MOVE:
                divisors.add(node := node.args[0])
        named = {name: node for name, node in arrays_in(traced.named).items() if node in divisors}
        return {
            name
            for name, values in zip(named, simulate(list(named.values())), strict=True)
            if not values.all()
        }

    return remembered((traced.ready, "zero divisors"), make, lambda made: 200)
