"""The families that put outputs on and near rounding ties."""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np

from judge.drawing.draw import Draw, Filler, NoValidInput
from judge.drawing.family import family
from judge.drawing.random_values import RandomValues
from judge.drawing.sizes import fit_sizes
from judge.drawing.steer import DISTANCES, ROWS, Aim, steer
from judge.problems.case import Case
from judge.problems.fields import InputField, Int, Real, dimensions
from judge.problems.problem import Problem
from judge.problems.worked import Worked

_CASES_PER_FIELD = 4
_TIE_ATTEMPTS = 150
# Times the ordinary values: exp and sigmoid flatten out at the first two, and others at the last.
_ENLARGEMENTS = (2, 5, 30)
_STRAINED_ROWS, _STRAINED_ATTEMPTS = 16, 6
# In steps. An approximation errs by more, and a sound rewrite by far less, even where the formula is flat.
_STRAINED_DISTANCE = Fraction(2, 10**8)


@family
def exact_ties(draw: Draw) -> Iterator[Case]:
    """Rounding ties that the precision holds exactly, so that only the rule for ties decides."""
    problem = draw._problem
    places = max((field.decimals for field in problem.printed), default=0)
    tie = Decimal(2) ** -(places + 1)
    palettes = ([0], [1], [1, -1, 2, 0.5, -0.25, 0.25], [tie * k for k in range(-9, 10, 2)])
    fill = draw._reals(lambda shape, *_: draw.choice(draw.choice(palettes), shape))
    seen: set[tuple[str, bool, int]] = set()

    def with_least_integers(field: InputField, shape: tuple[int, ...], low: Any, high: Any) -> Any:
        """An angle or an exponent is often exact only at 0."""
        return (
            np.minimum(np.maximum(low, 0), high) if isinstance(field, Int) else fill(field, shape, low, high)
        )

    for attempt in range(0 if problem.ties == "either" else 2 * _TIE_ATTEMPTS):
        if attempt == _TIE_ATTEMPTS and seen:
            return
        sizes = fit_sizes(problem, {size.name: draw.choice([1, 1, 2, 4]) for size in problem.sizes}, 64)
        try:
            worked = Worked(
                problem, draw._build(sizes or {}, fill if attempt < _TIE_ATTEMPTS else with_least_integers)
            )
        except NoValidInput:
            return
        if any(column.rounded.tie.any() for column in worked.columns):
            allowance = worked.allowance()
            found = {
                (column.field.name, steps > 0, steps % 2)
                for column, reach in zip(worked.columns, allowance.reaches, strict=True)
                for steps in column.rounded.steps[column.rounded.tie & column.shown & (reach == 0)].tolist()
            }
            if found - seen and allowance.is_sharp:
                seen |= found
                yield worked.case


@family
def near_ties(draw: Draw) -> Iterator[Case]:
    """Outputs just to either side of a rounding tie, for lost precision and double rounding."""
    yield from _steered(
        draw, [side * distance for distance in DISTANCES for side in (-1, 1)], _CASES_PER_FIELD
    )


@family
def on_ties(draw: Draw) -> Iterator[Case]:
    """Outputs on a rounding tie, or closer to one than the precision can tell."""
    yield from _steered(draw, [Fraction(0)] * 4, 1)


@family
def strained_ties(draw: Draw) -> Iterator[Case]:
    """Outputs beside ties from larger values than usual, for clamps and cut-offs that err only a little."""
    problem = draw._problem
    fields = [at for at, field in enumerate(problem.printed) if field.decimals]
    for turn, factor in enumerate(_ENLARGEMENTS if fields else ()):
        for _ in range(_STRAINED_ATTEMPTS):
            try:
                case = draw._build(_tall_sizes(draw, _STRAINED_ROWS), _enlarged(draw, factor))
            except NoValidInput:
                return
            if twins := _to_both_sides(draw, Worked(problem, case), fields[turn % len(fields)]):
                yield from twins
                break


def needless_families(problem: Problem) -> set[str]:
    """Those that have nothing to provoke in this problem, and so give no input."""
    if not problem.has_fields:
        return {"smallest", "large-random"}
    if not any(field.decimals for field in problem.printed):
        return {each.name for each in (exact_ties, on_ties, near_ties, strained_ties)}
    return {exact_ties.name} if problem.ties == "either" else set()


def _enlarged(draw: Draw, factor: int) -> Filler:
    """A value that outgrows its bound lands a little inside it, where steering can still move it."""

    def fill(field: InputField, shape: tuple[int, ...], low: Any, high: Any) -> Any:
        value = draw._ordinary(field, shape, low, high)
        if not isinstance(field, Real):
            return value
        value, room = value * factor, (high - low) * draw.real(0, "0.05", shape)
        return np.where(value < low, low + room, np.where(value > high, high - room, value))

    return fill


def _to_both_sides(draw: Draw, base: Worked, index: int) -> list[Case]:
    """The same cells just below their ties and just above them, so that an error of either sign shows."""
    if not base.allowance().is_sharp:
        return []
    seed, twins = str(draw.integer(0, 1 << 60)), []
    for side in (-1, 1):
        aims = [Aim(sign, side * _STRAINED_DISTANCE) for _ in range(ROWS // 2) for sign in (1, -1)]
        if (case := steer(RandomValues(seed), base, index, aims)) is None:
            return []
        twins.append(case)
    return twins


def _steered(draw: Draw, distances: list[Fraction], most_cases: int) -> Iterator[Case]:
    problem = draw._problem
    for index, field in enumerate(problem.printed):
        aims = [Aim(sign, distance) for distance in distances for sign in (1, -1)]
        aims.sort(key=lambda _: draw.integer(0, 1 << 30))
        made = 0
        for _ in range(3 * most_cases if field.decimals else 0):
            try:
                base = Worked(problem, draw.case(**_tall_sizes(draw)))
            except NoValidInput:
                return
            steps = base.columns[index].rounded.steps
            aims = aims if draw._tiny or (steps < 0).any() else [aim for aim in aims if aim.sign > 0]
            if not base.allowance().is_sharp:
                continue
            case = steer(draw, base, index, aims)
            if case is not None:
                yield case
                made += 1
            if made == most_cases or not aims:
                break


def _tall_sizes(draw: Draw, rows: int = ROWS) -> dict[str, int]:
    """Many short rows, since rows are often independent of each other."""
    problem = draw._problem
    axes = [dimensions(each.shape) for each in problem.fields if isinstance(each, Real)]
    lead = max(reversed(axes), key=len, default=())[:1]
    wishes = {size.name: rows if size.name in lead else draw.integer(2, 3) for size in problem.sizes}
    return {} if draw._tiny else fit_sizes(problem, wishes, 16 * ROWS) or {}
