"""Telling which of a statement's bounds belongs to which place of the input."""

from collections.abc import Sequence
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from judge.authoring.sample_layouts import is_integer
from judge.comparison.tolerance import is_number
from judge.statements.limits import Bound, Sentence
from judge.text import one_line

_MOST_MATCHED = 40


class Slot(NamedTuple):
    """One number of the input's format, or one list."""

    words: Sequence[str]  # from all the samples
    is_size: bool


def cited(sentence: Sentence) -> str:
    return f"# Line {sentence.line} of the statement: {one_line(sentence.text[:300])}\n"


def _fits(slot: Slot, bound: Bound) -> bool:
    if not slot.words or not all(map(is_number, slot.words)):
        return False
    values = list(map(Decimal, slot.words))
    is_above = not isinstance(bound.low, Decimal) or min(values) >= bound.low
    if isinstance(bound.high, str):  # it is a count or an index
        return is_above and all(map(is_integer, slot.words))
    is_signed = isinstance(bound.low, Decimal) and bound.low < 0
    return is_above and max(values) <= bound.high and not (slot.is_size and is_signed)


def matched(slots: Sequence[Slot], bounds: Sequence[Bound]) -> dict[int, Bound]:
    """Both are in the input's order. As many as can be are paired, each with samples that keep it."""
    slots, bounds = slots[:_MOST_MATCHED], bounds[:_MOST_MATCHED]
    fitting = {
        (at, number)
        for at, slot in enumerate(slots)
        for number, bound in enumerate(bounds)
        if _fits(slot, bound)
    }

    @cache
    def best(at: int, number: int) -> dict[int, Bound]:
        if at == len(slots) or number == len(bounds):
            return {}
        paired = [{at: bounds[number]} | best(at + 1, number + 1)] if (at, number) in fitting else []
        return max([*paired, best(at + 1, number), best(at, number + 1)], key=len)

    return best(0, 0)
