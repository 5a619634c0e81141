"""Inputs in the other spellings that a problem allows. They reach a solution as they are written."""

import re
from collections.abc import Callable, Iterator, Mapping
from copy import copy
from decimal import Decimal
from functools import partial
from itertools import islice

from judge.drawing.draw import Draw
from judge.drawing.editing import FieldCells, Slot, fitted
from judge.drawing.fairness import is_fair
from judge.drawing.family import Family
from judge.drawing.sources import is_declared
from judge.errors import InputError
from judge.numerics.decimals import plain
from judge.problems.case import NUMBER, Case, TextCase
from judge.problems.formats import Nested
from judge.problems.input_reader import read_case
from judge.problems.input_writer import nested_text, write_case
from judge.problems.parser import Reader, walk
from judge.problems.problem import Problem
from judge.problems.tokens import MAX_DIGITS
from judge.suites.family_names import SPELLED

# Whether the sign of a zero shows depends on the rest of the input, so it gets more cases.
_CASES, _ZERO_CASES, _ATTEMPTS = 3, 5, 12
_LONG = 40  # decimals: more than any integer type holds


class _Numbers:
    """An input's numbers, which can be written in other ways. Without a declaration, each keeps its value."""

    def __init__(self, problem: Problem, case: Case) -> None:
        self.problem, self.case = problem, case
        self._cells = FieldCells(problem, case) if problem.has_fields else None
        if self._cells:
            self.slots, self.values = self._cells.slots, self._cells.values
            return
        reader = walk(problem, Reader(write_case(problem, case)))
        self._text, self._spans, self.slots, self.values = reader.written, [], [], []
        declared = {(start, end): number for start, end, number in reader.reals}
        found = (match.span() for match in NUMBER.finditer(self._text) if match[1])
        for start, end in declared if is_declared(problem) else found:
            value, number = Decimal(self._text[start:end]), declared.get((start, end))
            limits = (number.low, number.high, number.decimals) if number else (value, value, None)
            self._spans.append((start, end))
            self.slots.append(Slot("", 0, *limits, 0, is_datum=True))
            self.values.append(value)

    def spelled(self, tokens: Mapping[int, str]) -> str:
        """The input's text with these words for some numbers, unchecked."""
        if self._cells:
            return write_case(self.problem, self._cells.with_tokens(tokens))
        pieces, done = [], 0
        for at in sorted(tokens):
            pieces += [self._text[done : self._spans[at][0]], tokens[at]]
            done = self._spans[at][1]
        return "".join(pieces) + self._text[done:]


# Gets the number of inputs so far, so that each is spelled in another way.
Spelling = Callable[[Draw, _Numbers, int], str]


def _reals(numbers: _Numbers) -> list[int]:
    return [at for at, slot in enumerate(numbers.slots) if slot.decimals != 0]


def _exponents(draw: Draw, numbers: _Numbers, turn: int) -> str:
    def spell(value: Decimal) -> str:
        power = value.adjusted() + (0, draw.integer(-4, 0), draw.integer(-3, 3))[turn]
        return f"{plain(value.scaleb(-power))}{'eEe'[turn]}{power:{('d', '+d', '+03d')[turn]}}"

    return numbers.spelled({at: spell(numbers.values[at]) for at in _reals(numbers)})


def _negative_zero(draw: Draw, numbers: _Numbers, turn: int) -> str:
    legal = [at for at in _reals(numbers) if fitted(numbers.slots[at], Decimal(0)) == 0]
    # From the third on, only the spelling tells the values apart.
    chosen = [at for at in legal if draw.integer(0, 3) <= turn or turn >= 2]
    return numbers.spelled({at: draw.choice(["-0.0", "0.0"] if turn else ["-0.0"]) for at in chosen})


def _long_numbers(draw: Draw, numbers: _Numbers, turn: int) -> str:
    def spell(at: int) -> str:
        tail = draw.real(0, "1e-6", decimals=_LONG - 2) if turn else 0
        return f"{fitted(numbers.slots[at], numbers.values[at] + tail):.{_LONG}f}"

    tokens = {at: spell(at) for at in _reals(numbers)}
    longest = {at: token + "0" * (MAX_DIGITS - _LONG) for at, token in islice(tokens.items(), 2 * turn)}
    return numbers.spelled(tokens | longest)


def _layout(draw: Draw, numbers: _Numbers, turn: int) -> str:
    text, layout = numbers.spelled({}), numbers.problem.input
    if not isinstance(layout, Nested) or layout.layout == "lines":
        return re.sub(" ", lambda _: draw.choice(([" ", "  "], ["\t"], [" ", "   ", " \t"])[turn]), text)
    if turn == 0:
        return re.sub(r"([,:]) ", r"\1", text)
    # One value to a line, or blanks around every sign.
    before, after = ("", "\n  ") if turn == 1 else (" ", "\t\n")
    return re.sub(
        r"([{\[,]) ?|([\]}:])", lambda sign: f"{before}{sign[0].strip()}{after if sign[1] else ''}", text
    )


def _order(draw: Draw, numbers: _Numbers, turn: int) -> str:
    layout = copy(numbers.problem.input)
    assert isinstance(layout, Nested)
    layout.written = (
        sorted(layout.written, key=lambda _: draw.integer(0, 1 << 30)) if turn else layout.written[::-1]
    )
    return nested_text(layout, numbers.case)


_SPELLINGS: dict[str, tuple[str, Spelling]] = {
    "exponents": ("Numbers with exponents, such as 1.5e-3 and 2E+1.", _exponents),
    "negative-zero": ("Zeros written as -0.0.", _negative_zero),
    "long-numbers": (f"Numbers with {_LONG} decimals, and a few with {MAX_DIGITS}.", _long_numbers),
    "layout": ("Other blanks and line breaks between the values.", _layout),
    "order": ("The keys in another order.", _order),
}


def _respelled(random: Family, spelling: Spelling, draw: Draw) -> Iterator[TextCase]:
    problem, made = draw._problem, 0
    for case in islice(random.function(draw), _ATTEMPTS):
        numbers = _Numbers(problem, read_case(problem, case) if isinstance(case, str) else case)
        text = spelling(draw, numbers, made)
        try:
            spelled = TextCase(text, read_case(problem, text))
        except InputError:  # a zero or a long tail broke a constraint
            continue
        if text != numbers.spelled({}) and is_fair(problem, spelled, draw._budget):
            yield spelled
            if (made := made + 1) == (_ZERO_CASES if spelling is _negative_zero else _CASES):
                return


def spelled_families(problem: Problem, random: Family) -> list[Family]:
    chosen = ((name, *_SPELLINGS[name]) for name in problem.spellings)
    return [
        Family(f"{SPELLED}-{name}", about, partial(_respelled, random, way), random.is_regenerated)
        for name, about, way in chosen
    ]
