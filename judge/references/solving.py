"""Solving inputs with a problem's reference, whichever kind it is."""

import os
from collections.abc import Iterable, Iterator
from itertools import islice

from judge.problems.case import Case
from judge.problems.problem import Problem
from judge.references.solved import Solved

# Each may take some gigabytes.
_MOST_AT_ONCE = 4


def solve(problem: Problem, case: Case) -> Solved:
    # Each kind takes a while to load.
    if problem.program:
        from judge.references.expectation import SolvedByProgram

        return SolvedByProgram(problem, case)
    from judge.references.from_formula import SolvedByFormula

    return SolvedByFormula(problem, case)


def solved_ahead(problem: Problem, cases: Iterable[Case]) -> Iterator[Solved]:
    """In order. A program runs in processes of its own, so it can work on several inputs at once."""
    waiting = (solve(problem, case) for case in cases)
    if not problem.program:
        yield from waiting
        return
    from concurrent.futures import ThreadPoolExecutor  # it loads logging, which slows every start

    def work_out(solved: Solved) -> Solved:
        solved.expected()
        return solved

    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_AT_ONCE)) as pool:
        while batch := list(islice(waiting, _MOST_AT_ONCE)):
            yield from pool.map(work_out, batch)
