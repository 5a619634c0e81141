"""Hypothesis strategies for a problem's valid inputs, derived from its declaration."""

from collections.abc import Callable
from decimal import Decimal, localcontext
from functools import cache, lru_cache
from math import ceil, floor, prod
from typing import Any

import numpy as np
from hypothesis import strategies as st

from judge.drawing.draw import Draw
from judge.drawing.family import Family
from judge.drawing.family_inputs import families_of, generate
from judge.errors import AuthorError, InputError
from judge.numerics.decimals import Decimals, plain
from judge.problems.case import DECIMAL_DIGITS, Case, admit, generated_bounds, shape_of, to_decimals
from judge.problems.fields import InputField, Int, Real
from judge.problems.input_writer import write_case
from judge.problems.problem import Problem
from judge.problems.tokens import read_cells
from judge.problems.workspace import Workspace
from judge.suites.family_names import RANDOM

# How far above its least a size may be. Large inputs are the families' job.
_SIZE_SPREAD = 4
# Hypothesis gives up on an example with too many choices, so a longer array repeats a few values.
_CELLS_DRAWN, _VALUES_REPEATED = 32, 8
_ATTEMPTS = 3
_SMALLEST_DECADE = -30
_SEEDS = st.integers(0, 2**32)


def input_texts(problem: Problem) -> st.SearchStrategy[str]:
    return input_cases(problem).map(lambda case: write_case(problem, case))


def input_cases(problem: Problem) -> st.SearchStrategy[Case]:
    @cache
    def random_family() -> Family:
        return families_of(Workspace(problem.workspace), problem)[RANDOM]

    @st.composite
    def cases(draw: st.DrawFn) -> Case:
        with localcontext(prec=DECIMAL_DIGITS):
            case = _field_by_field(draw, problem) if problem.has_fields else None
        # Chance never meets some constraints, such as a sum of 1. The author's random family does.
        case = case or next(generate(problem, random_family(), draw(_SEEDS), 1), None)
        if case is None:
            raise AuthorError(f"the family {RANDOM} of {problem.name} yields no input")
        return case

    return cases()


def _field_by_field(draw: st.DrawFn, problem: Problem) -> Case | None:
    case: Case = {}
    for field in problem.fields:
        for _ in range(_ATTEMPTS):
            try:
                admit(problem, field, _cells(draw, problem, field, case), case)
                break
            except InputError:
                case.pop(field.name, None)
        else:
            return None
    return case


def _cells(draw: st.DrawFn, problem: Problem, field: InputField, case: Case) -> Decimals:
    shape = shape_of(problem, field, case)
    bounds = generated_bounds(problem, field, case, shape)
    lows, highs = (np.broadcast_to(each, shape).ravel().tolist() for each in bounds)
    if not isinstance(field, Real):
        lows, highs = list(map(ceil, lows)), list(map(floor, highs))
    if any(low > high for low, high in zip(lows, highs, strict=True)):
        raise InputError(f"no {field.name} lies within its bounds")
    if not lows:
        return Decimals([], shape)
    values = _values(draw, problem, field, min(lows), max(highs))
    if prod(shape) <= _CELLS_DRAWN:
        drawn = [draw(values) for _ in lows]
    else:
        repeated = draw(st.lists(values, min_size=1, max_size=_VALUES_REPEATED))
        drawn = Draw(problem, str(draw(_SEEDS))).choice(repeated, len(lows))
    inside = map(_folded, drawn, lows, highs)
    if isinstance(field, Int | Real):
        return read_cells(field, [plain(to_decimals(field, Decimal(each))) for each in inside], shape)
    return read_cells(field, [field.choices[each] for each in inside], shape)


def _folded(value: Any, low: Any, high: Any) -> Any:
    return min(max(value if low <= value <= high else -value, low), high)


def _values(
    draw: st.DrawFn, problem: Problem, field: InputField, low: Any, high: Any
) -> st.SearchStrategy[Any]:
    if isinstance(field, Int) and field in problem.sizes:
        return st.integers(low, max(low, min(high, low + _SIZE_SPREAD)))
    if not isinstance(field, Real):
        return st.integers(low, high)
    decimals = max((each.decimals for each in problem.printed), default=0)
    # One kind for a whole field, since exact ties and cancellation need numbers that are alike.
    return draw(st.sampled_from(_kinds_of_real(low, high, decimals)))


@lru_cache(maxsize=256)
def _kinds_of_real(low: Decimal, high: Decimal, decimals: int) -> list[st.SearchStrategy[Decimal]]:
    """Simplest first. A value may lie beyond the bounds, and is then folded into them."""

    def multiples(unit: Decimal, most: int) -> st.SearchStrategy[Decimal]:
        return st.integers(-most, most).map(lambda count: count * unit)

    def spread(digits: int) -> st.SearchStrategy[Decimal]:
        top = max(abs(low), abs(high)).adjusted() + 1
        decades = st.integers(min(_SMALLEST_DECADE, top - 1), top)
        return st.builds(scaled(digits), st.integers(-(10**digits), 10**digits), decades)

    def scaled(digits: int) -> Callable[[int, int], Decimal]:
        return lambda number, decade: Decimal(number).scaleb(decade - digits)

    kinds = [
        multiples(Decimal(1), 4),
        multiples(Decimal("0.1"), 100),
        multiples(Decimal(2) ** -(decimals + 1), 64),  # ties that float64 holds
        multiples(Decimal(5).scaleb(-decimals - 1), 2000),  # and ties that it does not
        multiples(Decimal("1e-6"), 10**7),
        st.integers(0, 10**6).map(lambda step: low + (high - low) * step / 10**6),
        spread(1),
        spread(17),
        st.sampled_from([Decimal(0), low, high]),
    ]
    return [*kinds, st.one_of(kinds)]
