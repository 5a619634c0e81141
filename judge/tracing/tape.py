"""How each number was made, so that its true value can be worked out if it is ever needed.

A *term* is a float, which is exact; or the id of an array's cell; or a tuple of an operation's name and the
terms of its arguments. An array operation only reserves ids, and a cell's tuple is made when it is asked for.
"""

import math
from bisect import bisect_right
from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeVar
from zlib import crc32

import numpy as np

from judge.numerics.floats import Objects, Shape
from judge.numerics.primitives import TABLE
from judge.numerics.reals import UNDEFINED, UNKNOWN, NoValue, Real, Reals
from judge.tracing.state import run

Term = Any
T = TypeVar("T")

# (READ, its digits or its fraction, a number that tells it from equal ones elsewhere in the input)
READ = "read"
# Past so many remembered ids, true values are given up to save memory.
_MOST_HELD = 1 << 26
# For one run, in arguments visited. Each takes a few microseconds.
MOST_WORK = 1_500_000
_PRECISIONS = (Reals(192), Reals(1024, last=True))


class TooLong(Exception):
    """A true value would take too much work."""


def _forgotten(offset: int) -> Term:
    raise TooLong


class Tape:
    def __init__(self) -> None:
        # The id 0 is an exact zero, so that numpy's own padding and masking need no help.
        self._starts, self._end = [0], 1
        self._makers: list[Callable[[int], Term]] = [lambda offset: 0.0]
        self._held = self._work = 0
        self._cells: dict[int, Term] = {}
        self._memos: dict[object, dict[int, tuple[Any, Term]]] = {}

    def reserve(self, shape: Shape, term_at: Callable[[int], Term], held: int = 0) -> Objects:
        """Ids for new cells. `held` counts those that `term_at` keeps."""
        start = self._end
        self._end += math.prod(shape)
        self._held += held
        self._starts.append(start)
        self._makers.append(term_at if self._held < _MOST_HELD or not held else _forgotten)
        return np.arange(start, self._end).reshape(shape)

    def reserve_one(self, term: Term) -> int:
        self._cells[self._end] = term
        self._end += 1
        return self._end - 1

    def opened(self, term: Term) -> Term:
        """A float or a tuple."""
        while type(term) is int:
            if term not in self._cells:
                block = bisect_right(self._starts, term) - 1
                self._cells[term] = self._makers[block](term - self._starts[block])
            term = self._cells[term]
        return term

    def fold(self, term: Term, key: object, rule: Callable[[Term, list[T]], T], most_work: int) -> T:
        """Apply a rule to a term, after all that it is made from. Results are remembered under the key."""
        memo = self._memos.setdefault(key, {})
        root = self.opened(term)
        pending: list[tuple[Term, list[Term] | None]] = [(root, None)]
        while pending:
            term, args = pending.pop()
            if id(term) in memo:
                continue
            if args is None and type(term) is tuple and term[0] != READ:
                self._work += len(term)
                run.work += 2 * len(term)
                if self._work > most_work:
                    raise TooLong
                args = [self.opened(each) for each in term[1:]]
                pending += [(term, args), *((each, None) for each in args if id(each) not in memo)]
            else:
                memo[id(term)] = rule(term, [memo[id(each)][0] for each in args or ()]), term
        return memo[id(root)][0]  # type: ignore[no-any-return]


tape = Tape()


def _dot(reals: Reals, *cells: Real) -> Real:
    half = len(cells) // 2
    return reals.total(list(map(reals.mul, cells[:half], cells[half:])))


def _solve(reals: Reals, size: int, *cells: Real) -> Any:
    return TABLE["solve"].exact(reals, cells[: size * size], cells[size * size :])


_EXACT: dict[str, Callable[..., Any]] = {name: each.exact for name, each in TABLE.items()} | {
    "same": lambda reals, a: a,
    "sub": lambda reals, a, b: reals.add(a, reals.neg(b)),
    "sum": lambda reals, *cells: reals.total(cells),
    "dot": _dot,
    "max": Reals.larger,
    "min": lambda reals, a, b: reals.neg(reals.larger(reals.neg(a), reals.neg(b))),
    "solve": _solve,
    "item": lambda reals, index, cells: cells[index],
}


def _leaf_value(term: Term) -> Real:
    value = term[1] if type(term) is tuple else term
    if type(value) is float and not math.isfinite(value):
        return UNDEFINED
    exact = Fraction(Decimal(value) if type(value) is str else value)
    return exact.numerator if exact.denominator == 1 else exact


def settle(
    question: Callable[..., T | NoValue], terms: Sequence[Term], most_work: int = MOST_WORK
) -> T | None:
    """Ask about true values with more bits until it is answered. None, and a note in the report, if never."""
    for reals in _PRECISIONS:

        def value(term: Term, args: list[Real], reals: Reals = reals) -> Any:
            is_leaf = type(term) is not tuple or term[0] == READ
            return _leaf_value(term) if is_leaf else _EXACT[term[0]](reals, *args)

        try:
            answer = question(reals, *(tape.fold(each, reals, value, most_work) for each in terms))
        except TooLong:
            break
        if not isinstance(answer, NoValue):
            return answer
        if answer is not UNKNOWN:
            break
    run.report.undecided = True
    return None


# Fingerprints are residues. Every rule below is odd, so that -x, |x| and x * x behave as they do in floats.
_PRIME = (1 << 61) - 1
_SUMS = ("add", "sub", "sum", "dot")


def _stirred(value: int, salt: int = 3) -> int:
    return (pow(value, 3, _PRIME) * 0x5851F42D4C957F2D + value * salt) % _PRIME


def _combined(name: str, prints: list[int]) -> int:
    if name == "sub":
        name, prints = "add", [prints[0], -prints[1] % _PRIME]
    if name == "dot":
        half = len(prints) // 2
        name, prints = "sum", [_combined("mul", [a, b]) for a, b in zip(prints, prints[half:], strict=False)]
    if name in ("add", "sum"):
        others = [each for each in prints if each]
        return others[0] if len(others) == 1 else _stirred(sum(others))
    if name == "neg":
        return -prints[0] % _PRIME
    if name == "abs":
        return _stirred(prints[0] ** 2, 5)
    if name == "sqrt":
        return _stirred(prints[0], 7)
    if name == "mul":
        return prints[0] * prints[1] if 1 in prints else _stirred(prints[0] * prints[1], 11)
    if name == "div":
        return prints[0] if prints[1] == 1 else _stirred(prints[0] * _stirred(prints[1], 13), 17)
    return hash((crc32(name.encode()), *prints)) % _PRIME


def _fingerprints(term: Term, args: list[tuple[int, int, int]]) -> tuple[int, int, int]:
    """One by the values of the leaves, one by which leaves they are, and the number of terms in a sum."""
    if type(term) is not tuple or term[0] == READ:
        value = _leaf_value(term)
        by_value = hash(value) % _PRIME if value != -1 else _PRIME - 1
        is_input = type(term) is tuple and term[2]
        return by_value, _stirred(by_value * term[2], 19) if is_input else by_value, int(by_value != 0)
    by_value, by_origin = (_combined(term[0], [each[at] for each in args]) for at in (0, 1))
    count = len(args) // 2 if term[0] == "dot" else sum(each[2] for each in args) if term[0] in _SUMS else 1
    # A library may sum two equal rows in different orders, but sums the very same row alike each time.
    if count > 2 and not run.request.equal_sums_tie:
        by_value = by_origin
    return by_value, by_origin, min(count, 3)


def fingerprint(term: Term) -> int:
    """Equal for two numbers that are the same float in every sound program. Raises TooLong."""
    return tape.fold(term, _fingerprints, _fingerprints, MOST_WORK)[0]


def _is_never_negative(term: Term, args: list[bool]) -> bool:
    if type(term) is not tuple or term[0] == READ:
        value = _leaf_value(term)
        return isinstance(value, int | Fraction) and value >= 0
    name, parts = term[0], term[1:]
    if name in ("mul", "dot"):
        half = len(parts) // 2
        pairs = zip(parts, parts[half:], args, args[half:], strict=False)
        return all((first and second) or fingerprint(a) == fingerprint(b) for a, b, first, second in pairs)
    if name in ("add", "sum", "div", "min", "same"):
        return all(args)
    return any(args) if name == "max" else name in ("abs", "exp", "sqrt", "hypot")


def is_never_negative(term: Term) -> bool:
    """In floating point too, whatever the error."""
    try:
        return tape.fold(term, _is_never_negative, _is_never_negative, MOST_WORK)
    except TooLong:
        return False
