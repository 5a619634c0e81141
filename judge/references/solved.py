"""What a reference says of one input. A formula and a program each have their own way to find that."""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import NamedTuple

from judge.comparison.expected import Expected
from judge.numerics.precisions import Precision
from judge.problems.case import Case
from judge.problems.input_writer import write_case
from judge.problems.problem import Problem


class Unjudged(NamedTuple):
    """What cannot be judged of a case."""

    advisory: str | None
    excused: int
    excuse: str | None


class Solved(ABC):
    """Each part is worked out when it is first asked for."""

    kind: str  # of the reference, for a message

    def __init__(self, problem: Problem, case: Case) -> None:
        self.problem, self.case = problem, case
        self.seconds = 0.0  # about how long the author's programs have run for it
        self._expected: dict[Precision, Expected] = {}

    @cached_property
    def text(self) -> str:
        return write_case(self.problem, self.case)

    def expected(self, precision: Precision | None = None) -> Expected:
        """By default at the problem's own precision."""
        precision = precision or self.problem.precision
        if precision not in self._expected:
            self._expected[precision] = self._expect(precision)
        return self._expected[precision]

    @abstractmethod
    def _expect(self, precision: Precision) -> Expected: ...

    @property
    def answered(self) -> Expected:
        """The cheapest that has the answer."""
        return self.expected()

    @property
    def answer(self) -> str:
        return self.answered.answer

    @property
    def passing_output(self) -> str:
        """The cheapest text that surely passes, unless the problem has rules for ties or zeros."""
        return self.answer

    @property
    def untraced(self) -> str:
        return ""

    @property
    def is_quick(self) -> bool:
        """Whether a right solution has time enough."""
        return True

    @property
    def is_reproducible(self) -> bool:
        """Whether a second, slower way gives the same answer, if there is one."""
        return True

    def remark(self) -> str | None:
        """On the answer, for one who expects another."""
        return None

    def unjudged(self, precision: Precision | None = None) -> Unjudged:
        expected = self.expected(precision)
        return Unjudged(expected.advisory, len(expected.excused), expected.excuse)

    @property
    def precisions(self) -> tuple[Precision, ...]:
        """Those that a manifest has notes on."""
        return (self.problem.precision,)

    @property
    def is_sharp(self) -> bool:
        """Whether every cell has one narrow range, so that the input is a good test."""
        found = self.expected()
        return not (found.advisory or found.excused or found.paths or found.others or found.outline)
