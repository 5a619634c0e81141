"""Comparisons and roundings that a sound program could make either way.

Each goes the true way, unless the request turns it, and the report lists the other ways. A choice is known by
the fingerprints of its numbers, so it is the same choice in every run that meets it.
"""

import math
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import partial
from typing import Any, Protocol, TypeVar
from zlib import crc32

from judge.numerics.choice_bounds import MARGIN
from judge.numerics.precisions import FLOAT64
from judge.numerics.reals import Real, Reals
from judge.tracing.fingerprints import fingerprint
from judge.tracing.state import run
from judge.tracing.tape import READ, Term, TooLong, settle, tape

# A comparison's results where the first number is below the second, equal to it, and above it.
Test = tuple[bool, bool, bool]
Rule = Callable[[Any], int]
T = TypeVar("T")

_MOST_LISTED = 2000
# With more outcomes than this, a rounding is followed only at both ends of its range.
_MOST_WAYS = 3
# Programs scale, add a half and scale back: a rounding each.
SCALING_ROUNDINGS = 4


class Traced(Protocol):
    mid: float
    radius: float
    term: Term


_taken: dict[int, tuple[int, int]] = {}  # the true outcome, and that of this run
_tests: dict[int, set[Test]] = {}
_winners: dict[int, tuple[Term, Term]] = {}  # by a maximum's id: itself, to keep the id, and its winner
_listed: set[tuple[int, int]] = set()


def choose(
    key: int, truth: Callable[[], int], others: Callable[[int], Iterable[int]], rank: Rule = int
) -> int:
    """`others` gives the outcomes that would make a difference from the given one. A lean goes by `rank`."""
    report = run.report
    if key not in _taken:
        true = truth()
        held = dict(run.request.turns).get(key)
        _taken[key] = true, _drawn(key, true, list(others(true)), rank) if held is None else held
        report.choice_place = report.choice_place or run.place()
    true, taken = _taken[key]
    for way in others(taken):
        if way != true and (key, way) not in _listed and len(_listed) < _MOST_LISTED:
            _listed.add((key, way))
            report.turns.append((key, way))
    return taken


def _drawn(key: int, true: int, ways: list[int], rank: Rule) -> int:
    request = run.request
    if not ways or len(_taken) >= request.most_drawn:
        return true
    if request.lean:
        return max((true, *ways), key=lambda way: request.lean * rank(way))
    luck = hash((key, request.seed, key >> 7)) >> 8
    return ways[luck // 1000 % len(ways)] if luck % 1000 < 1000 * request.chance else true


def key_of(term: Term, mid: float) -> int:
    try:
        return fingerprint(term)
    except TooLong:
        return hash(mid)


def is_read(x: Traced) -> bool:
    """Whether it is exact, or only copied from the input or a literal, but for its sign."""
    try:
        term = tape.opened(x.term)
        while type(term) is tuple and term[0] in ("neg", "abs"):
            term = tape.opened(term[1])
    except TooLong:
        return False
    return type(term) is not tuple or term[0] == READ


def are_copies(a: Traced, b: Traced) -> bool:
    """A quick test for numbers that are equal in every program. Fingerprints find more."""
    if a.term is b.term or (type(a.term) is int and type(b.term) is int and a.term == b.term):
        return True
    return a.mid == b.mid and is_read(a) and is_read(b) and fingerprint(a.term) == fingerprint(b.term)


def _winner(term: Term, mid: float) -> Term:
    """Which number a close maximum is matters only once it is compared, as by `x == max(xs)`."""
    # A running maximum nests in its first argument, too deeply for recursion.
    term, contests = tape.opened(term), []
    while type(term) is tuple and term[0] in ("max", "min") and id(term) not in _winners:
        contests.append(term)
        term = tape.opened(term[1])
    best = _winners[id(term)][1] if id(term) in _winners else term
    for contest in reversed(contests):
        rival = _winner(contest[2], mid)
        rival_wins = (True, False, False) if contest[0] == "max" else (False, False, True)
        best = rival if rival_wins[_order(best, rival, (mid, mid), rival_wins) + 1] else best
        _winners[id(contest)] = contest, best
    return best


def _order(a: Term, b: Term, mids: tuple[float, float], test: Test) -> int:
    first, second = key_of(a, mids[0]), key_of(b, mids[1])
    if first == second:
        return 0
    if first > second:
        return -_order(b, a, mids[::-1], test[::-1])
    key = hash((first, second))
    tests = _tests.setdefault(key, set())
    tests.add(test)

    def truth() -> int:
        order = settle(Reals.compare, (a, b))
        return (mids[0] > mids[1]) - (mids[0] < mids[1]) if order is None else order

    def others(taken: int) -> Iterable[int]:
        by_results = {tuple(each[way + 1] for each in tests): way for way in (0, 1, -1, taken)}
        return [way for way in by_results.values() if way != taken]

    return truth() if run.is_exact else choose(key, truth, others, lambda way: test[way + 1])


def compare(a: Traced, b: Traced, test: Test) -> bool:
    """For two numbers whose ranges meet."""
    doubt = a.radius + b.radius
    if math.isnan(a.mid) or math.isnan(b.mid):
        if not doubt < math.inf:
            run.make_advisory("a value that may be undefined is compared")
        return test[0] and test[2]
    if not doubt or any(math.isinf(each.mid) and not each.radius for each in (a, b)):
        return test[(a.mid > b.mid) - (a.mid < b.mid) + 1]
    run.work += 5
    run.tested.update((abs(each.mid), each.radius) for each in (a, b) if each.radius)
    try:
        if are_copies(a, b):
            return test[1]
        if a.mid != b.mid and run.float_type is FLOAT64 and is_read(a) and is_read(b):
            return test[0 if a.mid < b.mid else 2]
        if a.mid != b.mid or a.radius != b.radius:
            run.want_sharp(doubt, max(abs(a.mid), abs(b.mid), 1))
        return test[_order(_winner(a.term, a.mid), _winner(b.term, b.mid), (a.mid, b.mid), test) + 1]
    except TooLong:
        run.lose_track("a close comparison rests on too long a computation")
        return test[(a.mid > b.mid) - (a.mid < b.mid) + 1]


def half_away(value: Any) -> int:
    size = math.floor(abs(value))
    size += 2 * (abs(value) - size) >= 1
    return size if value >= 0 else -size  # type: ignore[no-any-return]


def half_toward_zero(value: Any) -> int:
    size = math.ceil(2 * abs(value)) // 2
    return size if value >= 0 else -size  # type: ignore[no-any-return]


def _true_integer(rule: Rule, scale: Fraction, reals: Reals, value: Real) -> Real:
    return reals.to_integer(reals.mul(value, scale), rule)


def integers_within(x: Traced, rule: Rule, places: int, *, is_habit: bool = False) -> tuple[int, int]:
    """The least and the greatest result of a rounding. Where it is only a habit, a tie may go either way."""
    if not places and not x.radius:
        return rule(x.mid), rule(x.mid)
    scaled = x.mid * 10.0**places if abs(places) < 23 else math.inf
    doubt = MARGIN * x.radius * 10.0**places + SCALING_ROUNDINGS * run.unit * (abs(scaled) + bool(places))
    if abs(scaled) + doubt < run.exact_below and (low := rule(scaled - doubt)) == rule(scaled + doubt):
        return low, low
    if not math.isfinite(x.mid):
        rule(x.mid)  # raises as Python does
    run.want_sharp(x.radius, max(abs(x.mid), 1))
    exact = Fraction(x.mid) * Fraction(10) ** places
    if not x.radius < math.inf:
        run.heed_fault()
        run.lose_track("a number that nothing bounds is rounded")
        return rule(exact), rule(exact)
    is_held = not x.radius and (2 * exact).denominator == 1 and abs(2 * exact) < run.exact_below
    if is_held and (not is_habit or exact.denominator == 1):
        return rule(exact), rule(exact)
    reach = Fraction(MARGIN * x.radius) * Fraction(10) ** places
    reach += Fraction(SCALING_ROUNDINGS * run.unit) * abs(exact) if places else 0
    return rule(exact - reach), rule(exact + reach)


def true_integer(x: Traced, rule: Rule, places: int) -> int:
    scale = Fraction(10) ** places
    found: Any = settle(partial(_true_integer, rule, scale), (x.term,))
    return rule(Fraction(x.mid) * scale) if found is None else int(found)


def to_integer(x: Traced, rule: Rule, places: int = 0, *, is_habit: bool = False) -> int:
    """Round x * 10^places."""
    low, high = integers_within(x, rule, places, is_habit=is_habit)
    if low != high and run.is_exact:
        rules = (half_away, half_toward_zero) if is_habit else (rule, rule)
        low, high = sorted(true_integer(x, each, places) for each in rules)
    if low == high:
        return low
    if high - low >= _MOST_WAYS:
        return at_side(low, partial(true_integer, x, rule, places), high)
    key = hash((key_of(x.term, x.mid), places, low))
    return choose(
        key,
        lambda: min(max(true_integer(x, rule, places), low), high),
        lambda taken: (way for way in range(low, high + 1) if way != taken),
    )


def at_side(low: T, truth: Callable[[], T], high: T) -> T:
    """The end of a range that this run is to show. The judge reads the range off the texts of three runs."""
    if not run.report.ends:
        run.show_sides()
    run.report.ends = crc32(f"{low} {high}".encode(), run.report.ends) or 1
    return truth() if not run.request.side else low if run.request.side < 0 else high
