"""Choosing sizes that the declaration allows."""

from collections.abc import Mapping
from math import prod

from judge.errors import InputError
from judge.numerics.decimals import Decimals
from judge.problems.case import Case, admit, generated_bounds, shape_of
from judge.problems.fields import InputField, Int, Real, dimensions, names_in
from judge.problems.problem import Problem


def fit_sizes(problem: Problem, wishes: Mapping[str, int], most_cells: int) -> dict[str, int] | None:
    """Return legal sizes near the wished ones, with no array over `most_cells`. None if there are none.

    The fields that the sizes' bounds depend on come with them.
    """
    wishes, fields = dict(wishes), _deciding_fields(problem)
    while True:
        case = _nearest(problem, fields, wishes, {})
        sizes = _integers(case or {})
        if case is not None and all(prod(shape_of(problem, f, case)) <= most_cells for f in problem.fields):
            return sizes
        largest = max(wishes, key=wishes.__getitem__, default=None)
        if largest is None or wishes[largest] <= 1:
            return None
        now = min(wishes[largest], sizes.get(largest, wishes[largest]))
        wishes[largest] = now - max(now // (3 if case is None else 16), 1)


def _deciding_fields(problem: Problem) -> list[InputField]:
    """The sizes, and the single integers and words that their bounds depend on."""
    names = {size.name for size in problem.sizes}
    for field in reversed(problem.fields):
        if field.name in names:
            names.update(names_in(field.low), names_in(field.high))
    return [
        f for f in problem.fields if f.name in names and not isinstance(f, Real) and not dimensions(f.shape)
    ]


def _integers(case: Case) -> dict[str, int]:
    return {name: int(cells.tokens.item()) for name, cells in case.items()}


# How far from a wish to look for a size that meets the constraints, such as a multiple.
_SEARCH = (0, *(step * side for step in range(1, 5) for side in (-1, 1)))


def _nearest(
    problem: Problem, fields: list[InputField], wishes: Mapping[str, int], case: Case
) -> Case | None:
    if not fields:
        return case
    field = fields[0]
    if not all(name in case for name in (*names_in(field.low), *names_in(field.high))):
        return None
    low, high = map(int, generated_bounds(problem, field, case, ()))

    def near(wish: int) -> Case | None:
        for value in (wish + step for step in _SEARCH if low <= wish + step <= high):
            longer = dict(case)
            try:
                admit(problem, field, Decimals([str(value)], ()), longer)
            except InputError:
                continue
            if (found := _nearest(problem, fields[1:], wishes, longer)) is not None:
                return found
        return None

    def distance(found: Case) -> int:
        return sum(abs(value - wishes.get(name, value)) for name, value in _integers(found).items())

    if field.name in wishes:
        return near(max(low, min(wishes[field.name], high)))
    # It is no size itself, so it takes whichever value brings the sizes nearest to their wishes.
    return min(filter(None, map(near, ((low + high) // 2, high, low))), key=distance, default=None)


def greatest(field: Int) -> int:
    """A wish for the largest value that is generated."""
    return field.generate_up_to or (int(field.high) if isinstance(field.high, int | float) else 1 << 20)
