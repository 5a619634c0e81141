"""The families that every problem gets from its declaration alone."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from decimal import Decimal
from functools import partial
from itertools import count
from typing import Any

import numpy as np

from judge.drawing.draw import Draw, Filler, NoValidInput
from judge.drawing.fairness import is_fair
from judge.drawing.family import Family, family
from judge.drawing.sizes import fit_sizes, greatest
from judge.drawing.tie_families import exact_ties, near_ties, on_ties, strained_ties
from judge.problems.case import Case
from judge.problems.fields import InputField, Int, Real
from judge.problems.problem import Problem
from judge.references.solving import solve

_SMALLEST_DECADE = -30
_MEDIUM_CELLS, _LONG_CELLS = 1000, 18_000
_DECISIVE_ATTEMPTS = 8


def derived_families(problem: Problem) -> list[Family]:
    families = [random, large_random, smallest, at_the_bounds, extreme_magnitudes, zeros, long_extremes]
    families += [] if problem.program else [exact_ties]
    for size in problem.sizes:
        about = f"{size.name} at the largest that is generated, for fixed buffers and slow code."
        families.append(Family(f"largest-{size.name}", about, partial(_largest, size)))
    return families if problem.program else [*families, on_ties, near_ties, strained_ties]


def _is_sharp(draw: Draw, case: Case) -> bool:
    """Where a formula would be undefined, a program crashes."""
    problem = draw._problem
    return is_fair(problem, case, draw._budget) if problem.program else solve(problem, case).is_sharp


def _decisive(
    draw: Draw, fill: Filler, given: Mapping[str, Any] | None = None, attempts: int = _DECISIVE_ATTEMPTS
) -> Iterator[Case]:
    """Yield one input that can fail a solution, if a few attempts find one."""
    with suppress(NoValidInput):
        for _ in range(attempts):
            case = draw._build(given or {}, fill)
            if _is_sharp(draw, case):
                yield case
                return


def _sized(draw: Draw, wishes: Mapping[str, int], most_cells: int, *, full: bool) -> Iterator[Case]:
    """With `full`, integers whose bound is another field, such as lengths, begin at that bound."""

    def fill(field: InputField, shape: tuple[int, ...], low: Any, high: Any) -> Any:
        value = np.array(draw._ordinary(field, shape, low, high), object)
        if full and isinstance(field, Int) and not isinstance(field.high, int) and value.size:
            for index in (0, -1):
                value.flat[index] = int(np.broadcast_to(high, shape).flat[index])
        return value

    sizes = fit_sizes(draw._problem, wishes, most_cells)
    if sizes is not None:
        yield from _decisive(draw, fill, sizes)


@family
def random(draw: Draw) -> Iterator[Case]:
    """Ordinary values at small and medium sizes."""
    for index in count(1):
        wishes = {size.name: draw.integer(2, 24) for size in draw._problem.sizes}
        medium = index % 4 == 0 and not draw._tiny
        sizes = fit_sizes(draw._problem, wishes, _MEDIUM_CELLS) if medium else None
        yield draw.case(**sizes or {})


@family
def large_random(draw: Draw) -> Iterator[Case]:
    """Ordinary values, with all sizes large at once."""
    problem = draw._problem
    wishes = {size.name: greatest(size) for size in problem.sizes}
    fits = fit_sizes(problem, wishes, problem.generate_up_to) == wishes
    # Where the sizes must share the limit, each gets a case of its own that uses it up.
    yield from _sized(draw, wishes, problem.generate_up_to // (1 if fits else 16), full=True)


def _largest(size: Int, draw: Draw) -> Iterator[Case]:
    problem = draw._problem
    for others in (3, 2, 1):
        wishes = {each.name: others for each in problem.sizes} | {size.name: greatest(size)}
        sizes = fit_sizes(problem, wishes, problem.generate_up_to)
        if others == 1 or (sizes and sizes[size.name] == greatest(size)):
            yield from _sized(draw, wishes, problem.generate_up_to, full=True)
            return


@family
def long_extremes(draw: Draw) -> Iterator[Case]:
    """One size large, with values near their bounds or far apart, and integers in long runs."""
    problem = draw._problem
    reals = [each for each in problem.fields if isinstance(each, Real)]

    def fill(signs: list[int], field: InputField, shape: tuple[int, ...], low: Any, high: Any) -> Any:
        if not isinstance(field, Real):
            ordinary = draw._ordinary(field, shape, low, high)
            is_late = np.arange(shape[-1]) >= shape[-1] * 3 // 4 if shape else False
            return (
                np.where(is_late | (not isinstance(field.high, int)), high, low)
                if shape and not signs[0]
                else ordinary
            )
        if sign := signs[reals.index(field) % len(signs)]:
            inward = (high - low) * draw.real(0, "0.05", shape)
            return high - inward if sign > 0 else low + inward
        return np.minimum(np.maximum(draw.magnitude(-1, 4, shape), low), high)

    for size in problem.sizes:
        for signs in ([1], [1, -1], [0]) if len(reals) > 1 else ([-1], [0]):
            wishes = {each.name: 2 for each in problem.sizes} | {size.name: greatest(size)}
            most = min(problem.generate_up_to, _LONG_CELLS) // (4 if signs[0] else 1)
            if sizes := fit_sizes(problem, wishes, most):
                yield from _decisive(draw, partial(fill, signs), sizes, attempts=2)


@family
def smallest(draw: Draw) -> Iterator[Case]:
    """Each size at its least, and all of them at once."""
    names = [size.name for size in draw._problem.sizes]
    for least in [names, *([name] for name in names if len(names) > 1)]:
        wishes = {name: 0 if name in least else draw.integer(2, 5) for name in names}
        yield from _sized(draw, wishes, _MEDIUM_CELLS, full=True)


@family
def at_the_bounds(draw: Draw) -> Iterator[Case]:
    """Values at the very ends of their ranges."""
    for ends in ([0], [1], [0, 1]):

        def choose(shape: tuple[int, ...], low: Any, high: Any, ends: list[int] = ends) -> Any:
            return np.where(draw.choice(ends, shape) == 1, high, low)

        yield from _decisive(draw, draw._reals(choose))
    yield from _with_integers(draw, lambda shape, low, high: np.where(draw.integer(0, 1, shape), high, low))


@family
def extreme_magnitudes(draw: Draw) -> Iterator[Case]:
    """Values from the bounds down to 1e-30, of both signs, alike and mixed."""

    def decades(below_top: int | None, top: int | None = None) -> Callable[..., Any]:
        def choose(shape: tuple[int, ...], low: Any, high: Any) -> Any:
            bound = max(np.abs([low, high]).ravel().tolist(), default=Decimal(0))
            highest = (bound * Decimal("9.99")).adjusted() if top is None else top
            return draw.magnitude(
                _SMALLEST_DECADE if below_top is None else highest - below_top, highest, shape
            )

        return choose

    for choose in (decades(1), decades(4), decades(12), decades(None), decades(2, -6), decades(2, -28)):
        yield from _decisive(draw, draw._reals(choose))
    for field in draw._problem.fields:
        if isinstance(field, Real):
            yield from _decisive(draw, draw._reals(decades(2), field))


@family
def zeros(draw: Draw) -> Iterator[Case]:
    """Many values that are zero, one or equal to each other."""
    for options in ([0, 0, 1, -1], [0, 0, Decimal("0.3"), Decimal("-2.7")]):
        yield from _decisive(draw, draw._reals(lambda shape, *_, o=options: draw.choice(o, shape)))
    yield from _with_integers(draw, lambda shape, *_: draw.choice([0, 0, 1, -1], shape))


def _with_integers(draw: Draw, choose: Callable[[tuple[int, ...], Any, Any], Any]) -> Iterator[Case]:
    """One input whose integers, but for the sizes, are chosen so and folded into their bounds."""
    problem = draw._problem
    chosen = [each for each in problem.fields if isinstance(each, Int) and each not in problem.sizes]

    def fill(field: InputField, shape: tuple[int, ...], low: Any, high: Any) -> Any:
        if field not in chosen:
            return draw._ordinary(field, shape, low, high)
        return np.frompyfunc(int, 1, 1)(np.minimum(np.maximum(choose(shape, low, high), low), high))

    if chosen:
        yield from _decisive(draw, fill)
