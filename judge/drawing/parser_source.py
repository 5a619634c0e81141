"""A `Parser` as a generator: its function runs with draws in place of text."""

from collections.abc import Callable, Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from functools import lru_cache
from random import Random

from judge.drawing.plans import SMALL_SPREAD, Drawn, Plan
from judge.errors import AuthorError, InputError
from judge.files import label
from judge.numerics.decimals import plain
from judge.problems.case import TextCase
from judge.problems.parser import FREE_WORDS, DeclaredNumber, Reader, Walker, walk
from judge.problems.problem import Problem
from judge.recording.recorder import REAL, SIZE

_ATTEMPTS = 200
_ORDINARY = Decimal(10)
# Seeds take turns among these.
_SPREADS = (SMALL_SPREAD, SMALL_SPREAD, 2 * SMALL_SPREAD, 4 * SMALL_SPREAD)
MOST_VALUES = 1 << 20


class _CannotDraw(AuthorError):
    pass


@lru_cache(maxsize=1024)
def _ordinary_steps(number: DeclaredNumber) -> tuple[int, int, int]:
    """The least and the greatest ordinary value in steps of its last decimal, and the decimals."""
    low, high = max(number.low, -_ORDINARY), min(number.high, _ORDINARY)
    if number.kind != REAL or low >= high:
        low, high = number.low, number.high
    decimals = max(4 - (high - low).adjusted(), 3)
    decimals = decimals if number.decimals is None else min(decimals, number.decimals)
    first = low.scaleb(decimals).to_integral_value(ROUND_CEILING)
    return int(first), int(high.scaleb(decimals).to_integral_value(ROUND_FLOOR)), decimals


class _Drawer(Walker):
    def __init__(self, plan: Plan) -> None:
        super().__init__(plan.forced)
        self._random, self._spread, self._values = Random(plan.seed), plan.spread, 0
        self._few_choices: dict[str, Sequence[str]] = {}

    def rest(self) -> str:
        raise _CannotDraw

    def _integer(self, site: str, low: int, high: int, most: int) -> int:
        self._values += 1
        self.require(
            low <= high and self._values <= MOST_VALUES, "each value has room, and they are not too many"
        )
        wish = self.recorder.wish(site, low, high)
        return self._random.randint(low, most) if wish is None else int(wish)

    def _digits(self, site: str, number: DeclaredNumber) -> str:
        if number.kind != REAL:
            low, high = int(number.low), int(number.high)
            return str(
                self._integer(site, low, high, min(high, low + self._spread) if number.kind == SIZE else high)
            )
        if (wish := self.recorder.wish(site, number.low, number.high)) is not None:
            return plain(Decimal(wish))
        first, last, decimals = _ordinary_steps(number)
        return plain(
            Decimal(self._integer("", first, last, last)).scaleb(-decimals) if first <= last else number.low
        )

    def _word(self, site: str, name: str, choices: Sequence[str] | None) -> str:
        options = choices or FREE_WORDS
        if (wish := self.recorder.wish(site, 0, len(options) - 1)) is not None:
            return options[int(wish)]
        if name not in self._few_choices:  # an input that keeps to two of them has more ties
            self._few_choices[name] = self._random.choice([options, self._random.choices(options, k=2)])
        few = [each for each in options if each in self._few_choices[name]] or options
        return few[self._integer("", 0, len(few) - 1, len(few) - 1)]

    def _is_there(self, site: str, text: str) -> bool:
        wish = self.recorder.wish(site, 0, 1)
        return not self._random.randint(0, 3) if wish is None else bool(wish)

    def _counter(self, site: str, low: int, high: int, separator: str, closing: str) -> Callable[[int], bool]:
        size = self._integer(site, low, high, min(high, low + self._spread))
        return lambda done: done < size


def can_be_drawn(problem: Problem) -> bool:
    """Whether the declaration alone says what is legal."""
    try:
        return problem.has_fields or bool(walk(problem, _Drawer(Plan(0, spread=0))))
    except InputError:
        return True
    except AuthorError as error:
        if isinstance(error.__cause__, _CannotDraw):
            return False
        raise


class ParserSource:
    def __init__(self, problem: Problem) -> None:
        self._problem = problem

    def _walked(self, plan: Plan) -> Drawn:
        drawer = walk(self._problem, _Drawer(plan))
        return Drawn(drawer.written, {}, plan, drawer.recorder.sites)

    def printed(self, plans: Sequence[Plan]) -> list[Drawn | None]:
        made: list[Drawn | None] = []
        for plan in plans:
            try:
                made.append(self._walked(plan))
            except (InputError, AuthorError):  # an author's bound may well divide by a value that is now 0
                made.append(None)
        return made

    def plain(self, seeds: Sequence[int]) -> list[Drawn]:
        return list(map(self._first_legal, seeds))

    def _first_legal(self, seed: int) -> Drawn:
        for attempt in range(_ATTEMPTS):
            try:
                return self._walked(Plan(seed * _ATTEMPTS + attempt, spread=_SPREADS[seed % len(_SPREADS)]))
            except InputError as error:
                cause = error
        raise AuthorError(
            f"{label(self._problem.path)}: random inputs keep breaking a constraint ({cause}). "
            "Give it a generator"
        )

    def draws_of(self, case: TextCase) -> Drawn | None:
        reader = walk(self._problem, Reader(case.text))
        return Drawn(reader.written, {}, Plan(0), reader.recorder.sites)

    def sizes_of(self, drawn: Drawn) -> list[str]:
        return [name for name, site in drawn.sites.items() if site.kind == SIZE]
