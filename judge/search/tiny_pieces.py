"""Tiny pieces of a failing input, steered back to rounding ties.

A small error shows only beside a tie, and cutting an input moves its outputs away from theirs. A piece
still has the kind of values that provoked the error, so it often fails again once it is steered.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import localcontext

import numpy as np

from judge.drawing.draw import Draw
from judge.drawing.steer import DISTANCES, Aim, steer
from judge.errors import AuthorError
from judge.numerics.decimals import Decimals, plain
from judge.problems.case import DECIMAL_DIGITS, Case, count_numbers
from judge.problems.fields import Real, dimensions
from judge.problems.problem import Problem
from judge.problems.worked import Worked
from judge.search.input_cuts import Kept, size_named, sliced

# An input of so many numbers is read at a glance.
FEW_NUMBERS = 20
# Mostly short runs. A long one, beside short ones on the other axes, keeps what depends on a late place.
_RUNS = (1, 1, 1, 2, 3, 4, 8)
_AIMS, _ATTEMPTS = 4, 6


def fragments(problem: Problem, case: Case, seed: int) -> Iterator[Case | None]:
    """Endless. None is a turn that gave no valid input."""
    draw = Draw(problem, f"fragments/{seed}")
    anchors = _live_places(problem, case)
    while True:
        piece = _piece(draw, problem, case, anchors)
        with suppress(AuthorError), localcontext(prec=DECIMAL_DIGITS):
            if piece and draw.integer(0, 1):
                piece = _with_outlier(draw, problem, piece)
            if piece and not problem.program:
                piece = _steered(draw, Worked(problem, piece)) or piece
        yield piece


def _live_places(problem: Problem, case: Case) -> Kept:
    """Where along each size some value is not 0, or else everywhere. Shrinking zeroes what doesn't matter."""
    live: dict[str, set[int]] = {size.name: set() for size in problem.sizes}
    for field in problem.fields:
        if not isinstance(field, Real) or not (axes := dimensions(field.shape)):
            continue
        for size, places in zip(axes, np.nonzero(case[field.name].tokens != "0"), strict=True):
            if isinstance(size, str) and size in live:
                live[size].update(places.tolist())
    return {name: sorted(places) or range(size_named(case, name)) for name, places in live.items()}


def _piece(draw: Draw, problem: Problem, case: Case, anchors: Kept) -> Case | None:
    """The largest of a few that have few numbers, since it has most room to fail; or else the smallest."""
    pieces = [
        sliced(
            problem, case, {name: _places(draw, size_named(case, name), anchors[name]) for name in anchors}
        )
        for _ in range(_ATTEMPTS)
    ]
    counted = [(count_numbers(problem, piece), piece) for piece in pieces if piece]
    if few := [pair for pair in counted if pair[0] <= FEW_NUMBERS]:
        return max(few, key=lambda pair: pair[0])[1]
    return min(counted, key=lambda pair: pair[0])[1] if counted else None


def _places(draw: Draw, size: int, anchors: Sequence[int]) -> list[int]:
    """One of the anchors with a few neighbours, and perhaps one place from afar."""
    if not size:
        return []
    count = min(draw.choice(_RUNS), size)
    start = min(max(draw.choice(anchors) - draw.integer(0, count - 1), 0), size - count)
    places = list(range(start, start + count))
    if draw.integer(0, 1):
        places[0] = draw.integer(0, start)
    return places


def _with_outlier(draw: Draw, problem: Problem, case: Case) -> Case | None:
    """One far larger value can do in a short row what distance or sheer number did in a long one."""
    reals = [each for each in problem.fields if isinstance(each, Real) and case[each.name].tokens.size]
    if not reals:
        return case
    name = draw.choice(reals).name
    tokens = case[name].tokens.copy()
    tokens.flat[draw.integer(0, tokens.size - 1)] = plain(draw.magnitude(1, 4))
    return sliced(problem, case | {name: Decimals(tokens, tokens.shape)}, {})


def _steered(draw: Draw, worked: Worked) -> Case | None:
    columns = [index for index, column in enumerate(worked.columns) if column.field.decimals]
    if not columns or not worked.allowance().is_sharp:
        return None
    aims = [Aim(sign, draw.choice([1, -1]) * DISTANCES[-1]) for _ in range(_AIMS) for sign in (1, -1)]
    return steer(draw, worked, draw.choice(columns), aims)
