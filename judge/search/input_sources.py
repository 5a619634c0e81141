"""Where a search gets its inputs: families and Hypothesis, taking turns.

The source that has cost least so far goes next. A cost is reckoned from an input's size and never
from the clock, so one seed gives one sequence on a fast machine and on a slow one.
"""

import heapq
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, count

from judge.cachedir import cache_directory
from judge.drawing.draw import NoValidInput
from judge.drawing.fairness import Budget
from judge.drawing.family import Family
from judge.drawing.family_inputs import MAX_FAMILY_CASES, generate
from judge.errors import AuthorError, JudgeError
from judge.mutants.runners import mutant_runner_for
from judge.problems.case import Case, count_numbers
from judge.problems.input_reader import read_case
from judge.problems.input_writer import write_case
from judge.problems.problem import Problem
from judge.problems.workspace import Workspace
from judge.search.aimed_inputs import aimed_inputs
from judge.search.tiny_pieces import fragments
from judge.suites.family_names import KILLERS, RANDOM, SAMPLE
from judge.suites.suite import StoredCase, load_suite

HYPOTHESIS, AIMED = "hypothesis", "aimed"

# The unit of cost is one run on a small input. So many numbers take as long again.
_NUMBERS_PER_UNIT = 1000
# Among tiny inputs a larger one is a wasted turn, so it is charged far more.
_TINY_NUMBERS_PER_UNIT = 20
_WEIGHTS = {
    # Derived families that work many inputs out for each that they yield.
    "exact-ties": 8.0,
    "near-ties": 2.0,
    "strained-ties": 2.0,
    "on-ties": 4.0,
    HYPOTHESIS: 0.2,
    AIMED: 0.003,  # these are cheap, and need no exact answer
}
# Without aimed inputs, the plain ones are the cheapest.
_WEIGHTS_WITH_GENERATOR = _WEIGHTS | {RANDOM: 0.05}
# How long a reference program may run for one pass of a family.
_PASS_SECONDS = 0.5
# Slow starters wait until each of the others has had a few turns.
_LATE_START = 4.0
_RANDOM_PER_PASS = 8
# Seeds of passes lie this far apart, so that neighbouring --seed values share no input.
_PASSES_PER_SEED = 1 << 32
_LONGEST_STORED_INPUT = 16 << 10
# Hypothesis begins each batch with simple inputs. The first is short, so that it delays no family.
_FIRST_BATCH, _BATCH = 20, 100


@dataclass(frozen=True)
class _Source:
    name: str
    inputs: Iterator[Case | None]  # None ends a pass
    start: float
    weight: float


def fresh_inputs(
    problem: Problem, families: Mapping[str, Family], seed: int
) -> Iterator[tuple[str, Case | None]]:
    """Yield a source's name and an input, for ever. None is a turn that gave nothing new."""
    stored = sorted(stored_inputs(problem), key=lambda pair: pair[0] != KILLERS)
    weights = _WEIGHTS_WITH_GENERATOR if problem.generator else _WEIGHTS
    sources = [
        _Source(
            name,
            _passes(problem, family, seed, (False, True)),
            _LATE_START if name.startswith("large") or name == "exact-ties" else 0,
            weights.get(name, 1),
        )
        for name, family in families.items()
    ]
    if problem.has_fields:
        sources.append(_Source(HYPOTHESIS, drawn_inputs(problem, seed), _LATE_START, _WEIGHTS[HYPOTHESIS]))
    if RANDOM in families and (runner := mutant_runner_for(problem)):
        killers = [case for family, case in stored if family == KILLERS]
        aimed = aimed_inputs(
            runner, seed, killers, generate(problem, families[RANDOM], -seed - 1, MAX_FAMILY_CASES)
        )
        sources.insert(0, _Source(AIMED, aimed, 0, weights[AIMED]))
    fresh = _in_turns(problem, sources, _NUMBERS_PER_UNIT)
    # Turn about, or a slow solution would spend the whole search on cases that it may have passed before.
    return chain(chain.from_iterable(zip(stored, fresh, strict=False)), fresh)


def tiny_inputs(
    problem: Problem, families: Mapping[str, Family], seed: int, failing: Case, favourite: str
) -> Iterator[tuple[str, Case | None]]:
    """As `fresh_inputs`, at the least sizes. Most turns go to a failing input's pieces and its family."""
    sources = [
        _Source(
            name,
            _passes(problem, family, seed, (True,)),
            0,
            _WEIGHTS.get(name, 1) / (len(families) if name == favourite else 1),
        )
        for name, family in sorted(families.items(), key=lambda pair: pair[0] != favourite)
        if not name.startswith("large") and name != SAMPLE
    ]
    if problem.has_fields:
        sources.insert(
            0, _Source(favourite, fragments(problem, failing, seed), 0, 1 / (2 * len(sources) + 1))
        )
    return _in_turns(problem, sources, _TINY_NUMBERS_PER_UNIT)


def small_stored_cases(problem: Problem) -> tuple[StoredCase, ...]:
    """Smallest first. A search needs no stored case, so a damaged one must not hide its result."""
    try:
        cases = load_suite(Workspace(problem.workspace), problem.name).cases
    except JudgeError:
        return ()
    return tuple(case for case in cases if not case.damage and len(case.input) <= _LONGEST_STORED_INPUT)


def stored_inputs(problem: Problem) -> Iterator[tuple[str, Case]]:
    for stored in small_stored_cases(problem):
        with suppress(JudgeError):
            yield stored.family, read_case(problem, stored.input)


def _passes(problem: Problem, family: Family, seed: int, tininess: tuple[bool, ...]) -> Iterator[Case | None]:
    for number in count(1):
        tiny = tininess[(number - 1) % len(tininess)]
        try:
            yield from generate(
                problem,
                family,
                seed * _PASSES_PER_SEED + number,
                _RANDOM_PER_PASS,
                tiny=tiny,
                budget=Budget(_PASS_SECONDS),
            )
        except AuthorError as error:
            # A family need not work at tiny sizes, nor under every seed.
            if not tiny and not isinstance(error.__cause__, NoValidInput):
                raise
        yield None


def _in_turns(
    problem: Problem, sources: Iterable[_Source], numbers_per_unit: int
) -> Iterator[tuple[str, Case | None]]:
    queue = sorted((each.start, place, 0, each) for place, each in enumerate(sources))
    seen: set[int] = set()
    while queue:
        spent, place, idle_turns, source = heapq.heappop(queue)
        case = next(source.inputs)
        cost = 1 + (count_numbers(problem, case) if case else 0) / numbers_per_unit
        if case is not None and (key := hash(write_case(problem, case))) not in seen:
            seen.add(key)
            idle_turns = 0
        else:
            # A source that has run dry is asked ever more rarely.
            case, idle_turns = None, idle_turns + 1
        heapq.heappush(queue, (spent + cost * source.weight * max(idle_turns, 1), place, idle_turns, source))
        yield source.name, case


def drawn_inputs(problem: Problem, seed: int) -> Iterator[Case]:
    # Even without a database it keeps files, by default in the current folder.
    os.environ.setdefault("HYPOTHESIS_STORAGE_DIRECTORY", str(cache_directory() / "hypothesis"))
    for number in count():
        yield from _batch(problem, f"{seed}/{number}", _BATCH if number else _FIRST_BATCH)


def _batch(problem: Problem, seed: str, size: int) -> list[Case]:
    """Hypothesis only draws here. Programs run outside it, so their faults never become its errors."""
    import hypothesis

    from judge.search.strategies import input_cases

    drawn: list[Case] = []

    @hypothesis.seed(seed)
    @hypothesis.settings(
        database=None,
        deadline=None,
        derandomize=False,
        max_examples=size,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
        verbosity=hypothesis.Verbosity.quiet,
    )
    @hypothesis.given(input_cases(problem))
    def collect(case: Case) -> None:
        drawn.append(case)

    collect()
    return drawn
