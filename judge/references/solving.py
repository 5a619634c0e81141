"""What the reference says of one input, whether it is a formula or a program."""

import os
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from judge.comparison.compare import compare
from judge.comparison.expected import Expected
from judge.numerics.graph import ancestry
from judge.numerics.precisions import PRECISIONS, Precision
from judge.problems.case import Case
from judge.problems.input_writer import clean_text, write_case
from judge.problems.problem import Problem
from judge.problems.worked import Worked
from judge.references.from_formula import expect

# Each may take some gigabytes.
_MOST_AT_ONCE = 4
_MANY_NODES = 150


class Notes(NamedTuple):
    advisory: str | None
    excused: int
    excuse: str | None


class Solved:
    """Each part is worked out when it is first asked for."""

    def __init__(self, problem: Problem, case: Case) -> None:
        self.problem, self.case = problem, case
        self.seconds = 0.0  # about how long a program has run for it
        self._expected: dict[Precision, Expected] = {}

    @cached_property
    def text(self) -> str:
        return write_case(self.problem, self.case)

    @cached_property
    def worked(self) -> Worked:
        """Only a formula has this."""
        return Worked(self.problem, self.case)

    @property
    def answer(self) -> str:
        return self.expected().answer if self.problem.program else self.worked.answer

    def expected(self, precision: Precision | None = None) -> Expected:
        """By default at the problem's own precision."""
        precision = precision or self.problem.precision
        if precision not in self._expected:
            self._expected[precision] = self._expect(precision)
        return self._expected[precision]

    def _expect(self, precision: Precision) -> Expected:
        if not self.problem.program:
            return expect(self.worked, precision)
        from judge.references.expectation import expect_of_program  # a formula needs no way to run programs
        from judge.references.running import METER

        before = METER.seconds
        try:
            return expect_of_program(self.problem, clean_text(self.problem, self.case), precision)
        finally:
            self.seconds += METER.seconds - before

    def native_difference(self) -> str | None:
        """Where a program's own floats give another text than its answer, apart from digits in full."""
        from judge.references.running import native_output

        expected = self.expected()
        native = native_output(self.problem, clean_text(self.problem, self.case))
        in_full = {at: each for at, each in expected.widened.items() if expected.place(at).spelling == "any"}
        strict = replace(
            expected, widened=in_full, excused=frozenset(), others=(), outline=None, doubted=None
        )
        if not (wrong := compare(strict, native).mismatch):
            return None
        cause = f" A close choice at {expected.close_choice} decides it" if expected.close_choice else ""
        return (
            f"this is the answer in exact arithmetic.{cause and f'{cause}.'} In floats, "
            f"{self.problem.program_path.name} prints {wrong.got} for {wrong.answer} on line {wrong.line}"
        )

    def notes(self, precision: Precision | None = None) -> Notes:
        """A formula has these without the words of each range, which take long for a large output."""
        if self._is_straight:
            allowance = self.worked.allowance(precision)
            if not allowance.is_layout_open:
                return Notes(allowance.advisory, allowance.excused, allowance.excuse)
        expected = self.expected(precision)
        return Notes(expected.advisory, len(expected.excused), expected.excuse)

    @property
    def _is_straight(self) -> bool:
        # Printing may decide how many lines there are.
        return not self.problem.program and not (self.worked.printout and self.worked.decisions.made)

    @property
    def precisions(self) -> tuple[Precision, ...]:
        """Those that a manifest has notes on. For a program or a long loop, each more would take long."""
        is_long = (
            self.problem.program or len(ancestry(each.node for each in self.worked.columns)) > _MANY_NODES
        )
        return (self.problem.precision,) if is_long else PRECISIONS

    @property
    def is_sharp(self) -> bool:
        """Whether every cell has one narrow range, so that the input is a good test."""
        if self._is_straight:
            return self.worked.allowance().is_sharp
        expected = self.expected()
        return not (
            expected.advisory or expected.excused or expected.paths or expected.others or expected.outline
        )


def solved_ahead(problem: Problem, cases: Iterable[Case]) -> Iterator[Solved]:
    """In order. A program runs in processes of its own, so it can work on several inputs at once."""
    waiting = (Solved(problem, case) for case in cases)
    if not problem.program:
        yield from waiting
        return

    def work_out(solved: Solved) -> Solved:
        solved.expected()
        return solved

    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_AT_ONCE)) as pool:
        while batch := list(islice(waiting, _MOST_AT_ONCE)):
            yield from pool.map(work_out, batch)
