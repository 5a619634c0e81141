"""Changing an input's numbers in place, so that it stays legal. Its sizes never change."""

from collections.abc import Mapping
from decimal import Context, Decimal
from functools import lru_cache
from math import ceil, floor
from typing import Any

import numpy as np

from judge.cases.seen_inputs import SeenInputs
from judge.errors import AuthorError, InputError
from judge.numerics.decimals import Decimals, plain
from judge.problems.case import DECIMAL_DIGITS, Case, TextCase, generated_bounds, validate
from judge.problems.fields import Real, Word, names_in
from judge.problems.input_reader import read_case
from judge.problems.input_writer import write_case
from judge.problems.parser import Reader, Slot, walk
from judge.problems.problem import Problem
from judge.problems.statement import statement_of
from judge.problems.workspace import Workspace

SEEDS_SEEN = 40
_EXACT = Context(prec=DECIMAL_DIGITS)
_REPAIRS = 4


@lru_cache(maxsize=8)
def seen_texts(problem: Problem) -> list[str]:
    """The samples, and what the generator gives for its first seeds."""
    from judge.programs.running import generated

    samples = [each.input for each in statement_of(Workspace(problem.workspace), problem.name).samples]
    made = [generated(problem, seed) for seed in range(1, SEEDS_SEEN + 1)] if problem.generator else []
    return list(dict.fromkeys(walk(problem, Reader(each)).written for each in (*samples, *made)))


@lru_cache(maxsize=8)
def _seen(problem: Problem) -> SeenInputs:
    return SeenInputs(seen_texts(problem))


@lru_cache(maxsize=8)
def _deciding_fields(problem: Problem) -> frozenset[str]:
    """Those that a bound or a constraint depends on. Any other only has to keep within its own bounds."""
    rules = [
        *problem.constraints.values(),
        *(end for field in problem.fields for end in (field.low, field.high)),
    ]
    return frozenset(name for rule in rules for name in names_in(rule))


def fitted(slot: Slot, wish: Decimal) -> Decimal:
    """The legal value nearest to a wish."""
    if slot.options:
        return min(slot.options, key=lambda each: abs(each - wish))
    value = min(max(wish, slot.low), slot.high)
    if slot.decimals is None:
        return value
    step = Decimal(1).scaleb(-slot.decimals)
    value = value.quantize(step, context=_EXACT)
    return value + step if value < slot.low else value - step if value > slot.high else value


class Editable:
    """`slots` and `values` list the numbers that may change. In a declared field, `start` is the cell."""

    def __init__(self, problem: Problem, case: Case) -> None:
        self.problem, self.case = problem, case
        self._seen: SeenInputs | None = None
        if problem.has_fields:
            self.slots = self._of_fields()
            self.values = [Decimal(case[slot.name].tokens.flat[slot.start]) for slot in self.slots]
            return
        assert isinstance(case, TextCase)
        reader = walk(problem, Reader(case.text))
        self._text, self.slots = reader.written, reader.slots
        if reader.has_free_text:
            self._seen = _seen(problem)
            self.slots = self._seen.slots(self._text)
        self.values = [Decimal(self._text[slot.start : slot.end]) for slot in self.slots]

    def _of_fields(self) -> list[Slot]:
        slots = []
        for field in self.problem.fields:
            if field in self.problem.sizes or isinstance(field, Word):
                continue
            shape, decimals = self.case[field.name].shape, field.decimals if isinstance(field, Real) else 0
            bounds = generated_bounds(self.problem, field, self.case, shape)
            lows, highs = (np.broadcast_to(each, shape).ravel().tolist() for each in bounds)
            if not isinstance(field, Real):
                lows, highs = [Decimal(ceil(each)) for each in lows], [Decimal(floor(each)) for each in highs]
            width = shape[-1] if len(shape) > 1 else 1
            slots += [
                Slot(cell, cell, low, high, decimals, field.name, cell // width)
                for cell, (low, high) in enumerate(zip(lows, highs, strict=True))
                if low < high
            ]
        return slots

    def edited(self, wishes: Mapping[int, Decimal]) -> Case | None:
        """With the legal values nearest to the wishes. None if that changes nothing, or breaks a rule."""
        fits = {at: fitted(self.slots[at], wish) for at, wish in wishes.items()}
        changes = {at: value for at, value in fits.items() if value != self.values[at]}
        try:
            if not changes:
                return None
            return self._with_cells(changes) if self.problem.has_fields else self._with_text(changes)
        except (InputError, AuthorError):  # an author's bound may well divide by a value that is now 0
            return None

    def spelled(self, tokens: Mapping[int, str]) -> str:
        """The input's text with these words for some numbers, unchecked."""
        return (
            write_case(self.problem, self._with_tokens(tokens))
            if self.problem.has_fields
            else self._spliced(tokens)
        )

    def _with_tokens(self, changes: Mapping[int, str]) -> Case:
        tokens: dict[str, Any] = {}
        for at, token in changes.items():
            name = self.slots[at].name
            if name not in tokens:
                tokens[name] = self.case[name].tokens.copy()
            tokens[name].flat[self.slots[at].start] = token
        return self.case | {name: Decimals(cells, cells.shape) for name, cells in tokens.items()}

    def _with_cells(self, changes: dict[int, Decimal]) -> Case:
        case = self._with_tokens({at: plain(value) for at, value in changes.items()})
        if not _deciding_fields(self.problem).isdisjoint(self.slots[at].name for at in changes):
            validate(self.problem, case)
        return case

    def _with_text(self, changes: dict[int, Decimal]) -> Case | None:
        for _ in range(_REPAIRS):
            text = self._spliced({at: self._token(at, value) for at, value in changes.items()})
            rows = set(self._seen.unusual(text, self._text)) if self._seen else set()
            if not rows:
                return read_case(self.problem, text) if changes else None
            # What a row shows depends on the one above it too.
            rows |= set() if any(self.slots[at].row in rows for at in changes) else {row - 1 for row in rows}
            changes = {at: value for at, value in changes.items() if self.slots[at].row not in rows}
        return None

    def _token(self, at: int, value: Decimal) -> str:
        return f"{value or Decimal(0):.{self.slots[at].decimals}f}" if self._seen else plain(value)

    def _spliced(self, tokens: Mapping[int, str]) -> str:
        pieces, done = [], 0
        for at in sorted(tokens):
            pieces += [self._text[done : self.slots[at].start], tokens[at]]
            done = self.slots[at].end
        return "".join(pieces) + self._text[done:]
