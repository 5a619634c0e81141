"""Whether a made input is a fair test, and the budget for finding that out."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from math import inf
from typing import NamedTuple

from judge.comparison.compare import compare
from judge.drawing.generator_source import generator_of
from judge.drawing.plans import Drawn
from judge.drawing.sources import is_declared
from judge.errors import AuthorError
from judge.numerics.precisions import BOUNDED_TYPES, FLOAT64
from judge.problems.case import NUMBER, Case
from judge.problems.problem import Problem
from judge.recording.recorder import REAL
from judge.references.nudging import nudged_apart
from judge.references.running import METER
from judge.references.solved import Solved
from judge.references.solving import solve

_PLAIN_SEEDS, _SEEDS_SOLVED = range(1, 9), 4
# So many times the error on plain inputs is a sign of a case that was never meant, such as a singular one.
_FAR_WORSE = 1000
_USUAL_ROUNDINGS = 100
_TELLING_STEPS = 8


class Budget:
    """Seconds that the author's programs may run. They are reckoned from work, as far as that can be done."""

    def __init__(self, seconds: float = inf) -> None:
        self.seconds, self._start, self._elsewhere = seconds, METER.seconds, 0.0

    def charge(self, seconds: float) -> None:
        """For what ran on another thread."""
        self._elsewhere += seconds

    @property
    def _spent(self) -> float:
        return METER.seconds - self._start + self._elsewhere

    @property
    def is_spent(self) -> bool:
        return self._spent > self.seconds

    @property
    def is_half_spent(self) -> bool:
        return 2 * self._spent > self.seconds


class _Usual(NamedTuple):
    """What holds on plain seeds."""

    error_share: float
    is_traced: bool
    rising: frozenset[str]  # the places whose draws are printed in order, and never twice


def _as_printed(drawn: Drawn, name: str) -> list[int]:
    """Where in the text each draw of a place first stands, the least draw first. -1 if nowhere."""
    matches = list(NUMBER.finditer(drawn.text))
    places = {float(match[0]): at for at, match in reversed(list(enumerate(matches)))}
    values = sorted(drawn.sites[name].values)
    for decimals in sorted({len(match[1] or ".") - 1 for match in matches}, reverse=True):
        if all(round(each, decimals) in places for each in values):
            return [places[round(each, decimals)] for each in values]
    return [-1] * len(values)


def _is_rising(inputs: Sequence[Drawn], name: str) -> bool:
    rows = [_as_printed(each, name) for each in inputs if name in each.sites]
    steps = [after - before for row in rows for before, after in pairwise(row)]
    return len(steps) >= _TELLING_STEPS and (min(steps) > 0 or max(steps) < 0)


@lru_cache(maxsize=32)
def _usual(problem: Problem) -> _Usual:
    errors, is_traced = [_USUAL_ROUNDINGS * BOUNDED_TYPES.get(problem.precision, FLOAT64).unit], True
    budget, inputs = Budget(1), generator_of(problem).plain(_PLAIN_SEEDS)
    for case in inputs[:_SEEDS_SOLVED]:
        if budget.is_spent:
            break
        with suppress(AuthorError):
            expected = solve(problem, case).expected()
            errors.append(expected.error_share)
            is_traced &= not expected.untraced
    reals = [name for name, site in inputs[0].sites.items() if site.kind == REAL]
    return _Usual(max(errors), is_traced, frozenset(name for name in reals if _is_rising(inputs, name)))


def is_meant(solved: Solved) -> bool:
    """A generator may keep a rule only almost surely, and then forced draws can break it."""
    problem, case = solved.problem, solved.case
    if not isinstance(case, Drawn) or not case.plan.forced or is_declared(problem):
        return True
    usual = _usual(problem)
    # Sorted real numbers stand for knots or times, which must differ.
    for name in usual.rising & case.sites.keys():
        if len(set(_as_printed(case, name))) < len(case.sites[name].values):
            return False
    expected = solved.expected()
    if not solved.is_sharp or not solved.is_quick or (expected.untraced and usual.is_traced):
        return False
    if expected.untraced:  # nothing else shows whether a black box is at a singular point
        return all(compare(expected, each).passed for each in nudged_apart(problem, case.text))
    return usual.error_share == inf or expected.error_share <= _FAR_WORSE * usual.error_share


def is_fair(problem: Problem, case: Case, budget: Budget) -> bool:
    """The reference's crash is a sign of a rule that nobody has declared."""
    if budget.is_spent:
        return False
    with suppress(AuthorError):
        solved = solve(problem, case)
        return solved.is_quick and solved.is_sharp and is_meant(solved)
    return False
