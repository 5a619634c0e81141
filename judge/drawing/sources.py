"""Where a problem's legal inputs come from."""

from functools import lru_cache

from judge.drawing.generator_source import generator_of
from judge.drawing.parser_source import ParserSource, can_be_drawn
from judge.drawing.plans import Drawn, Source
from judge.problems.case import Case, TextCase
from judge.problems.problem import Problem


@lru_cache(maxsize=32)
def is_declared(problem: Problem) -> bool:
    """Whether anything is legal that fits the declaration. If not, only the generator knows what is."""
    return can_be_drawn(problem)


def source_of(problem: Problem) -> Source | None:
    """None for declared fields, whose cells are their draws, and for a problem that has only samples."""
    if is_declared(problem):
        return None if problem.has_fields else ParserSource(problem)
    return generator_of(problem) if problem.generator else None


def draws_of(problem: Problem, case: Case) -> Drawn | None:
    source = source_of(problem)
    if source is None or not isinstance(case, TextCase):
        return None
    # A parser reads its generator's inputs as it does any other text.
    is_own = isinstance(case, Drawn) and not (problem.generator and is_declared(problem))
    return case if isinstance(case, Drawn) and is_own else source.draws_of(case)
