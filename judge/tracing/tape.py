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
_EXACT_COST = 10  # microseconds, for each argument of an operation on true values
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
        ids = np.arange(start, self._end)
        return ids if len(shape) == 1 else ids.reshape(shape)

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

    def fold(
        self, term: Term, key: object, rule: Callable[[Term, list[T]], T], most_work: int, cost: int = 2
    ) -> T:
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
                run.work += cost * len(term)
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


def leaf_value(term: Term) -> Real:
    value = term[1] if type(term) is tuple else term
    if type(value) is float and not math.isfinite(value):
        return UNDEFINED
    exact = Fraction(Decimal(value) if type(value) is str else value)
    return exact.numerator if exact.denominator == 1 else exact


def settle(
    question: Callable[..., T | NoValue], terms: Sequence[Term], most_work: int = MOST_WORK
) -> T | None:
    """Ask about true values with more bits until it is answered. None if it never is."""
    for reals in _PRECISIONS:

        def value(term: Term, args: list[Real], reals: Reals = reals) -> Any:
            is_leaf = type(term) is not tuple or term[0] == READ
            return leaf_value(term) if is_leaf else _EXACT[term[0]](reals, *args)

        try:
            answer = question(
                reals, *(tape.fold(each, reals, value, most_work, _EXACT_COST) for each in terms)
            )
        except TooLong:
            break
        if not isinstance(answer, NoValue):
            return answer
        if answer is not UNKNOWN:
            break
    return None
