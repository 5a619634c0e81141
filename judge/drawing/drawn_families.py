"""The families of a problem whose inputs come from a generator or a parser."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from math import inf

from judge.drawing.draw import Draw
from judge.drawing.fairness import is_fair
from judge.drawing.family import Family, family
from judge.drawing.generator_source import generator_of
from judge.drawing.plans import Drawn, Plan, Source
from judge.drawing.sources import source_of
from judge.errors import AuthorError
from judge.problems.case import NUMBER, Case, count_numbers
from judge.problems.problem import Problem
from judge.references.running import native_run
from judge.suites.family_names import RANDOM

_LARGEST_SEED = 999_999
_FIRST_BATCH, _LARGEST_BATCH, _LONG_TEXT = 2, 32, 10_000
_PICKED, _SEEDS_COMPARED, _MOST_TRIED = 2, 200, 12
_IDLE_DRAFTS = 50
# Sizes grow by this factor, while the reference's plain run is quick enough for tracing to follow.
_GROWTH, _MOST_SECONDS, _MOST_NUMBERS = 4, 0.1, 400_000
_MEDIUM_SPREAD = 24


def plain_inputs(draw: Draw, source: Source) -> Iterator[Drawn]:
    """Endless."""
    batch = _FIRST_BATCH
    while True:
        made = source.plain(draw.integer(1, _LARGEST_SEED, batch).tolist())
        yield from made
        batch = min(2 * batch, _LARGEST_BATCH) if max(len(each.text) for each in made) < _LONG_TEXT else 1


def resized(
    source: Source, drawn: Drawn, wish: Callable[[int, int], float], names: Sequence[str] = ()
) -> Plan:
    """`wish` gets a size's bounds. By default all sizes change."""
    sites = {name: drawn.sites[name] for name in names or source.sizes_of(drawn)}
    return drawn.changed(
        {name: list(map(wish, map(int, site.lows), map(int, site.highs))) for name, site in sites.items()}
    )


def small_inputs(draw: Draw, source: Source, spread: int) -> Iterator[Drawn]:
    """Endless. No size is more than `spread` above its least, as far as they can be forced."""

    def near_least(low: int, high: int) -> int:
        return int(draw.integer(low, min(high, low + spread)))

    def is_small(drawn: Drawn) -> bool:
        sites = [drawn.sites[name] for name in source.sizes_of(drawn)]
        return all(
            value - low <= spread for site in sites for value, low in zip(site.values, site.lows, strict=True)
        )

    inputs = plain_inputs(draw, source)
    while True:
        batch = list(islice(inputs, _PICKED * 2))
        large = [each for each in batch if not is_small(each)]
        yield from filter(is_small, batch)
        smaller = source.printed([resized(source, each, near_least) for each in large])
        yield from (new or old for new, old in zip(smaller, large, strict=True))


def _source(draw: Draw) -> Source:
    source = source_of(draw._problem)
    assert source is not None
    return source


def _fair(draw: Draw, cases: Sequence[Drawn | None], most: int = _MOST_TRIED) -> Iterator[Case]:
    distinct = {each.text: each for each in cases if each}
    return islice((each for each in distinct.values() if is_fair(draw._problem, each, draw._budget)), most)


def _random(draw: Draw) -> Iterator[Case]:
    problem = draw._problem
    source = generator_of(problem) if problem.generator else _source(draw)
    inputs, idle = small_inputs(draw, source, 1) if draw._tiny else plain_inputs(draw, source), 0
    for case in inputs:
        # What a draft guesses, the reference may well refuse.
        idle = idle + 1 if problem.has_draft and not _can_run(problem, case) else 0
        if idle == _IDLE_DRAFTS:
            return
        if not idle:
            yield case


def _can_run(problem: Problem, case: Drawn) -> bool:
    try:
        return bool(native_run(problem, case.text).stdout.strip())
    except AuthorError:
        return False


def _many_seeds(draw: Draw) -> list[Drawn]:
    """For a generator whose draws are out of sight. The same seeds serve each family."""
    found = []
    for seed in range(1, _SEEDS_COMPARED + 1):
        found += _source(draw).plain([seed])
        if draw._budget.is_half_spent:
            break
    return found


@family
def smallest(draw: Draw) -> Iterator[Case]:
    """Each size at its least, and all of them at once."""
    source = _source(draw)
    bases = list(islice(small_inputs(draw, source, 5), _PICKED))
    if not (sizes := source.sizes_of(bases[0])):
        yield from _fair(
            draw,
            [] if bases[0].sites else sorted(_many_seeds(draw), key=lambda each: len(each.text)),
            _PICKED,
        )
        return
    plans = [resized(source, base, lambda low, high: -inf) for base in bases]
    plans.append(resized(source, bases[0], lambda low, high: low + 1))
    plans += [resized(source, bases[0], lambda low, high: -inf, [name]) for name in sizes if len(sizes) > 1]
    yield from _fair(draw, source.printed(plans))


@family
def large_random(draw: Draw) -> Iterator[Case]:
    """Ordinary values, with each size at its greatest, and all of them at once."""
    source = _source(draw)
    base = next(small_inputs(draw, source, 5))
    if not (sizes := source.sizes_of(base)):
        yield from _fair(
            draw, [] if base.sites else sorted(_many_seeds(draw), key=lambda each: -len(each.text)), _PICKED
        )
        return
    medium = [
        resized(
            source,
            base,
            lambda low, high: draw.integer(
                min(high, low + _MEDIUM_SPREAD // 2), min(high, low + _MEDIUM_SPREAD)
            ),
        )
    ]
    largest = [
        _grown(draw, source, base, names) for names in [sizes, *([name] for name in sizes if len(sizes) > 1)]
    ]
    reached: dict[str, int] = {}
    for grown_inputs in [source.printed(medium), *largest]:
        for case in _fair(draw, grown_inputs[::-1], 1):
            assert isinstance(case, Drawn)
            reached |= {
                name: max(reached.get(name, 0), *map(int, case.sites[name].values))
                for name in sizes
                if name in case.sites
            }
            yield case
    for name in sizes:
        if reached.get(name, 0) < (bound := max(map(int, base.sites[name].highs))):
            draw._notes.append(
                f"{_named(name)} reaches only {reached.get(name, 0):,} of {bound:,}, "
                "as a larger input takes too long or is no fair test"
            )


def _named(site: str) -> str:
    kind, _, name = site.partition(" ")
    if kind[0].isdigit():
        return f"the size that is drawn on line {kind.partition('.')[0]} of the generator"
    return "the length of a list" if kind == "list" else name


def _grown(draw: Draw, source: Source, base: Drawn, names: Sequence[str]) -> list[Drawn | None]:
    """Ever larger inputs, up to the bounds, or to the last that is quick enough."""
    problem, grown_inputs, seconds = draw._problem, list[Drawn | None](), 0.0
    most_numbers = _MOST_NUMBERS if problem.program else problem.generate_up_to
    last, spread = base, _GROWTH
    while True:
        spread *= _GROWTH
        # Lists that have just begun to exist count too.
        present = [name for name in names if name in last.sites]
        (grown,) = source.printed([resized(source, last, partial(_above_least, spread), present)])
        if (
            not grown
            or grown.text == last.text
            or count_numbers(problem, grown) > most_numbers
            or draw._budget.is_half_spent
        ):
            return grown_inputs
        if problem.program:
            if not _can_run(problem, grown):
                return grown_inputs
            seconds = native_run(problem, grown.text).cpu_seconds
        if seconds > _MOST_SECONDS and grown_inputs:
            return grown_inputs
        grown_inputs.append(last := grown)


def _above_least(spread: int, low: int, high: int) -> int:
    return low + spread


@family
def at_the_bounds(draw: Draw) -> Iterator[Case]:
    """Values at the very ends of their ranges."""
    source = _source(draw)
    bases = small_inputs(draw, source, _MEDIUM_SPREAD // 3)
    if not next(bases).sites:
        yield from _fair(draw, _unusual(_many_seeds(draw)))
        return

    def forced(kinds: Sequence[Sequence[float | None]]) -> Plan:
        """Each place takes one of these kinds, which lists the choices for its draws."""
        base = next(bases)
        sites = {name: site for name, site in base.sites.items() if name not in source.sizes_of(base)}
        choices = {name: kinds[draw.integer(0, len(kinds) - 1)] for name in sites}
        picks = {
            name: draw.integer(0, len(choices[name]) - 1, len(site.values)) for name, site in sites.items()
        }
        return base.changed({name: [choices[name][at] for at in each] for name, each in picks.items()})

    alike: list[list[float | None]] = [[-inf], [inf], [-inf, inf], [-inf, inf, None, None]]
    plans = [forced([ends]) for ends in alike]
    plans += [forced([*alike[:3], [None], [None]]) for _ in range(_MOST_TRIED)]
    yield from _fair(draw, source.printed(plans), _MOST_TRIED - 2)


def _unusual(inputs: Sequence[Drawn]) -> list[Drawn | None]:
    """Those with the greatest and the least number, the most zeros and the most repeats."""
    numbers = {each.text: [float(match[0]) for match in NUMBER.finditer(each.text)] or [0] for each in inputs}
    measures: list[Callable[[list[float]], float]] = [
        max,
        lambda values: -min(values),
        lambda values: -min((abs(each) for each in values if each), default=inf),
        lambda values: values.count(0) / len(values),
        lambda values: -len(set(values)) / len(values),
        lambda values: sum(each < 0 for each in values) / len(values),
    ]
    return [max(inputs, key=lambda each: measure(numbers[each.text])) for measure in measures]


def random_family(problem: Problem) -> Family:
    about = (
        "What the generator gives for a seed."
        if problem.generator
        else "Ordinary values at small and medium sizes."
    )
    return Family(RANDOM, about, _random)


DRAWN_FAMILIES = (smallest, large_random, at_the_bounds)
