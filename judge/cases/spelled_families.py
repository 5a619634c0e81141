"""Inputs in the other spellings that a problem allows. They reach a solution as they are written."""

import re
from collections.abc import Callable, Iterator
from copy import copy
from decimal import Decimal
from functools import partial
from itertools import islice

from judge.cases.draw import Draw
from judge.cases.editing import Editable, fitted
from judge.cases.family import SPELLED, Family
from judge.cases.text_families import is_workable
from judge.errors import InputError
from judge.numerics.decimals import plain
from judge.problems.case import TextCase
from judge.problems.formats import Nested
from judge.problems.input_reader import read_case
from judge.problems.input_writer import nested_text
from judge.problems.problem import Problem
from judge.problems.tokens import MAX_DIGITS

_CASES, _ATTEMPTS = 3, 12
_LONG = 40  # decimals: more than any integer type holds
# Gets the number of inputs so far, so that each is spelled in another way.
Spelling = Callable[[Draw, Editable, int], str]


def _reals(editable: Editable) -> list[int]:
    return [at for at, slot in enumerate(editable.slots) if slot.decimals != 0]


def _exponents(draw: Draw, editable: Editable, turn: int) -> str:
    def spell(value: Decimal) -> str:
        power = value.adjusted() + (0, draw.integer(-4, 0), draw.integer(-3, 3))[turn]
        return f"{plain(value.scaleb(-power))}{'eEe'[turn]}{power:{('d', '+d', '+03d')[turn]}}"

    return editable.spelled({at: spell(editable.values[at]) for at in _reals(editable)})


def _negative_zero(draw: Draw, editable: Editable, turn: int) -> str:
    legal = [at for at in _reals(editable) if fitted(editable.slots[at], Decimal(0)) == 0]
    return editable.spelled(
        {at: draw.choice(["-0.0", "0.0"] if turn else ["-0.0"]) for at in legal if draw.integer(0, 3) <= turn}
    )


def _long_numbers(draw: Draw, editable: Editable, turn: int) -> str:
    def spell(at: int) -> str:
        tail = draw.real(0, "1e-6", decimals=_LONG - 2) if turn else 0
        return f"{fitted(editable.slots[at], editable.values[at] + tail):.{_LONG}f}"

    tokens = {at: spell(at) for at in _reals(editable)}
    longest = {at: token + "0" * (MAX_DIGITS - _LONG) for at, token in islice(tokens.items(), 2 * turn)}
    return editable.spelled(tokens | longest)


def _layout(draw: Draw, editable: Editable, turn: int) -> str:
    text, layout = editable.spelled({}), editable.problem.input
    if not isinstance(layout, Nested) or layout.layout == "lines":
        return re.sub(" ", lambda _: draw.choice(([" ", "  "], ["\t"], [" ", "   ", " \t"])[turn]), text)
    if turn == 0:
        return re.sub(r"([,:]) ", r"\1", text)
    # One value to a line, or blanks around every sign.
    before, after = ("", "\n  ") if turn == 1 else (" ", "\t\n")
    return re.sub(
        r"([{\[,]) ?|([\]}:])", lambda sign: f"{before}{sign[0].strip()}{after if sign[1] else ''}", text
    )


def _order(draw: Draw, editable: Editable, turn: int) -> str:
    layout = copy(editable.problem.input)
    assert isinstance(layout, Nested)
    layout.written = (
        sorted(layout.written, key=lambda _: draw.integer(0, 1 << 30)) if turn else layout.written[::-1]
    )
    return nested_text(layout, editable.case)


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
        editable = Editable(problem, read_case(problem, case) if isinstance(case, str) else case)
        text = spelling(draw, editable, made)
        try:
            spelled = TextCase(text, read_case(problem, text))
        except InputError:  # a zero or a long tail broke a constraint
            continue
        if text != editable.spelled({}) and is_workable(problem, spelled):
            yield spelled
            if (made := made + 1) == _CASES:
                return


def spelled_families(problem: Problem, random: Family) -> list[Family]:
    chosen = ((name, *_SPELLINGS[name]) for name in problem.spellings)
    return [
        Family(f"{SPELLED}-{name}", about, partial(_respelled, random, way), random.is_regenerated)
        for name, about, way in chosen
    ]
