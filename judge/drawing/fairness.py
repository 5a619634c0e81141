"""Whether a made input is a fair test, and the budget for finding that out."""

from contextlib import suppress
from functools import lru_cache
from math import inf

from judge.comparison.compare import compare
from judge.drawing.generator_source import generator_of
from judge.drawing.plans import Drawn
from judge.drawing.sources import is_declared
from judge.errors import AuthorError
from judge.numerics.precisions import BOUNDED_TYPES, FLOAT64
from judge.problems.case import Case
from judge.problems.input_writer import clean_text
from judge.problems.problem import Problem
from judge.references.nudging import nudged_apart
from judge.references.running import METER, native_run
from judge.references.solving import Solved

_PLAIN_SEEDS = range(1, 5)
# So many times the error on plain inputs is a sign of a case that was never meant, such as a singular one.
_FAR_WORSE = 1000
_USUAL_ROUNDINGS = 100
# A right solution may be this many times slower than the reference.
_SLOWER = 4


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


@lru_cache(maxsize=32)
def _plain_error(problem: Problem) -> float:
    errors = [_USUAL_ROUNDINGS * BOUNDED_TYPES.get(problem.precision, FLOAT64).unit]
    budget = Budget(1)
    for case in generator_of(problem).plain(_PLAIN_SEEDS):
        with suppress(AuthorError):
            errors += [] if budget.is_spent else [Solved(problem, case).expected().error_share]
    return max(errors)


def is_meant(solved: Solved) -> bool:
    """A generator may keep a rule only almost surely, and then forced draws can break it."""
    problem, case = solved.problem, solved.case
    if not isinstance(case, Drawn) or not case.plan.forced or is_declared(problem):
        return True
    expected = solved.expected()
    if not solved.is_sharp or not is_quick(problem, case):
        return False
    if expected.untraced:  # nothing else shows whether a black box is at a singular point
        return all(compare(expected, each).passed for each in nudged_apart(problem, case.text))
    usual = _plain_error(problem)
    return usual == inf or expected.error_share <= _FAR_WORSE * usual


def is_quick(problem: Problem, case: Case) -> bool:
    return (
        not problem.program
        or native_run(problem, clean_text(problem, case)).cpu_seconds * _SLOWER <= problem.time_limit
    )


def is_fair(problem: Problem, case: Case, budget: Budget) -> bool:
    """The reference's crash is a sign of a rule that nobody has declared."""
    if budget.is_spent:
        return False
    with suppress(AuthorError):
        solved = Solved(problem, case)
        return is_quick(problem, case) and solved.is_sharp and is_meant(solved)
    return False
