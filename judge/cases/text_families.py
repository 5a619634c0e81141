"""The families of a problem without fields: from its generator, from its parser, or from its samples."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from itertools import count
from string import ascii_lowercase

from judge.cases.draw import Draw, NoValidInput
from judge.cases.editing import Editable, seen_texts
from judge.cases.family import RANDOM, Family
from judge.cases.solving import Solved
from judge.errors import AuthorError, InputError
from judge.files import label
from judge.numerics.decimals import plain
from judge.problems.case import Case, TextCase
from judge.problems.fields import Int, Real
from judge.problems.input_reader import read_case
from judge.problems.parser import Slot, Walker, walk
from judge.problems.problem import Problem
from judge.programs.running import generated

_ATTEMPTS, _IDLE_ATTEMPTS = 200, 30
_SMALL_SPREAD, _LARGE_SPREAD = 5, 24
# For the largest input, tried in this order. Tracing is slow, and its cost may be a power of the size.
_LARGEST_SPREADS, _MOST_NUMBERS = (128, 64, 32), 800
_PICKED = 2


class _CannotDraw(AuthorError):
    pass


class _Drawer(Walker):
    """Sizes lie within `spread` of their least."""

    def __init__(self, draw: Draw, spread: int) -> None:
        super().__init__()
        self._draw, self._spread = draw, spread
        self._few_choices: dict[str, Sequence[str]] = {}

    def rest(self) -> str:
        raise _CannotDraw

    def _size(self, low: int, high: int) -> int:
        most = min(high, low + self._spread)
        return int(self._draw.integer(low if self._spread < _LARGE_SPREAD else (low + most) // 2, most))

    def _digits(self, field: Int | Real, is_size: bool) -> str:
        low, high = Decimal(str(field.low)), Decimal(str(field.high))
        value = self._size(int(low), int(high)) if is_size else self._draw._ordinary(field, (), low, high)
        return plain(Decimal(value))

    def _word(self, name: str, choices: Sequence[str] | None) -> str:
        draw = self._draw
        if not choices:  # free words are few and short, so that they recur
            return "".join(draw.choice(ascii_lowercase[:3], draw.integer(1, 2)))
        # An input that keeps to two of them has more ties.
        few = self._few_choices.setdefault(name, draw.choice([choices, draw.choice(choices, 2).tolist()]))
        return str(draw.choice([each for each in choices if each in few] or choices))

    def _is_next(self, text: str) -> bool:
        return not self._draw.integer(0, 3)

    def _counter(self, low: int, high: int, separator: str, closing: str) -> Callable[[int], bool]:
        size = self._size(low, high)
        return lambda done: done < size


class _LargestDrawer(_Drawer):
    def __init__(self, draw: Draw, spread: int) -> None:
        super().__init__(draw, spread)
        self._numbers = 0

    def _size(self, low: int, high: int) -> int:
        return min(high, low + self._spread)

    def _digits(self, field: Int | Real, is_size: bool) -> str:
        self._count()
        return super()._digits(field, is_size)

    def _word(self, name: str, choices: Sequence[str] | None) -> str:
        self._count()
        return super()._word(name, choices)

    def _count(self) -> None:
        self._numbers += 1
        if self._numbers > _MOST_NUMBERS:
            raise InputError("the input is too long")


def _largest(draw: Draw) -> Iterator[Case]:
    """One input with each size at its bound, or as near as tracing can afford."""
    for spread in _LARGEST_SPREADS:
        with suppress(InputError):
            case = TextCase(walk(draw._problem, _LargestDrawer(draw, spread)).written)
            if is_workable(draw._problem, case):
                yield case
            return


def _drawn(draw: Draw, spread: int) -> Case:
    for _ in range(_ATTEMPTS):
        try:
            return TextCase(walk(draw._problem, _Drawer(draw, spread)).written)
        except InputError as error:
            cause = error
    raise NoValidInput(f"no valid input was drawn: {cause}")


def can_be_drawn(problem: Problem) -> bool:
    """Whether the declaration alone says what is legal."""
    try:
        return problem.has_fields or bool(walk(problem, _Drawer(Draw(problem, ""), 0)))
    except InputError:
        return True
    except AuthorError as error:
        if isinstance(error.__cause__, _CannotDraw):
            return False
        raise


def from_generator(draw: Draw) -> Iterator[Case]:
    problem = draw._problem
    while True:
        seed = draw.integer(1, 999_999)
        try:
            yield read_case(problem, generated(problem, seed), f"for the seed {seed}")
        except InputError as error:
            raise AuthorError(
                f"the generator {label(problem.generator_path)} gives no valid input {error}"
            ) from None


def _from_parser(draw: Draw) -> Iterator[Case]:
    for index in count(1):
        yield _drawn(draw, 1 if draw._tiny else _SMALL_SPREAD * (1, 1, 2, 4)[index % 4])


def is_workable(problem: Problem, case: Case) -> bool:
    """An edit may break a rule that nobody has declared. The reference's crash is the only sign of that."""
    with suppress(AuthorError):
        return Solved(problem, case).is_sharp
    return False


def _edited(draw: Draw, bases: Sequence[Case], choose: Callable[[Slot], Decimal]) -> Iterator[Case]:
    problem, idle = draw._problem, 0
    while bases and idle < _IDLE_ATTEMPTS:
        editable, idle = Editable(problem, draw.choice(bases)), idle + 1
        # Where all at once keep breaking an order, a few at a time may not.
        chosen = [at for at in range(len(editable.slots)) if draw.integer(0, idle // 3) == 0]
        case = editable.edited({at: choose(editable.slots[at]) for at in chosen})
        if case and is_workable(problem, case):
            idle = 0
            yield case


def _seen(problem: Problem) -> list[Case]:
    return [TextCase(text) for text in sorted(seen_texts(problem), key=len)]


def _redrawn(draw: Draw) -> Iterator[Case]:
    def anywhere(slot: Slot) -> Decimal:
        return draw.real(slot.low, slot.high, decimals=slot.decimals or 0)  # type: ignore[no-any-return]

    return _edited(draw, _seen(draw._problem), anywhere)


def _sized(*, is_large: bool) -> Callable[[Draw], Iterator[Case]]:
    def cases(draw: Draw) -> Iterator[Case]:
        problem = draw._problem
        if can_be_drawn(problem):
            with suppress(NoValidInput):
                yield from (_drawn(draw, _LARGE_SPREAD if is_large else spread) for spread in range(_PICKED))
            yield from _largest(draw) if is_large else ()
        elif problem.generator:
            yield from _seen(problem)[-_PICKED:] if is_large else _seen(problem)[:_PICKED]

    return cases


def _at_the_bounds(draw: Draw) -> Iterator[Case]:
    problem = draw._problem
    with suppress(NoValidInput):
        bases = [_drawn(draw, _SMALL_SPREAD)] if can_be_drawn(problem) else _seen(problem)
        cases = _edited(draw, bases, lambda slot: draw.choice([slot.low, slot.high]))
        yield from (case for _, case in zip(range(_PICKED), cases, strict=False))


def text_families(problem: Problem) -> list[Family]:
    """A generator's inputs take the place of the first."""
    random = Family(RANDOM, "Ordinary values at small and medium sizes.", _from_parser)
    if not can_be_drawn(problem):
        random = Family(RANDOM, "A sample with other real numbers.", _redrawn)
    return [
        random,
        Family("smallest", "The smallest inputs.", _sized(is_large=False)),
        Family("large-random", "Large inputs.", _sized(is_large=True)),
        Family("at-the-bounds", "Values at the very ends of their ranges.", _at_the_bounds),
    ]
