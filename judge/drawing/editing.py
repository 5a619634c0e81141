"""Changing the draws of an input. Its source then prints it anew, so it stays legal."""

import re
from collections.abc import Mapping, Sequence
from decimal import Context, Decimal
from functools import lru_cache
from math import ceil, floor
from typing import Any, NamedTuple

import numpy as np

from judge.drawing.plans import Drawn, Plan
from judge.drawing.sources import draws_of, is_declared, source_of
from judge.errors import AuthorError, InputError
from judge.numerics.decimals import Decimals, plain
from judge.problems.case import DECIMAL_DIGITS, NUMBER, Case, generated_bounds, validate
from judge.problems.fields import Real, Word, names_in
from judge.problems.problem import Problem
from judge.recording.recorder import PICK, REAL, Site

_EXACT = Context(prec=DECIMAL_DIGITS)
_MOST_DECIMALS, _DRAWS_LOOKED_UP = 9, 8
# A range of fewer steps says that the draw is scaled before it is printed.
_FEWEST_STEPS = 10
# An input with fields, or a plan for a source. None changes nothing, or breaks a rule.
Edit = Case | Plan | None


class Slot(NamedTuple):
    """One draw, and what it may be."""

    name: str  # of its field, or of its place in a generator
    at: int  # among those of that name
    low: Decimal
    high: Decimal
    decimals: int | None
    row: int
    is_datum: bool  # a real number, or one of many integers that stand for them


def fitted(slot: Slot, wish: Decimal) -> Decimal:
    """The legal value nearest to a wish."""
    value = min(max(wish, slot.low), slot.high)
    if slot.decimals is None:
        return value
    step = Decimal(1).scaleb(-slot.decimals)
    value = value.quantize(step, context=_EXACT)
    return value + step if value < slot.low else value - step if value > slot.high else value


class Editable:
    """`slots` and `values` list the draws that may change. Sizes are not among them."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.slots: list[Slot] = []
        self.values: list[Decimal] = []

    def edit(self, wishes: Mapping[int, Decimal]) -> Edit:
        """With the legal values nearest to the wishes."""
        fits = {at: fitted(self.slots[at], wish) for at, wish in wishes.items()}
        changes = {at: value for at, value in fits.items() if value != self.values[at]}
        return self._changed(changes) if changes else None

    def edited(self, wishes: Mapping[int, Decimal]) -> Case | None:
        return carried_out(self.problem, [self.edit(wishes)])[0]

    def _changed(self, changes: dict[int, Decimal]) -> Edit:
        raise NotImplementedError


def editable_of(problem: Problem, case: Case) -> Editable:
    if problem.has_fields:
        return FieldCells(problem, case)
    drawn = draws_of(problem, case)
    return DrawList(problem, drawn) if drawn else Editable(problem)


def carried_out(problem: Problem, edits: Sequence[Edit]) -> list[Case | None]:
    """A generator prints a batch far sooner than its inputs one by one."""
    plans, source = [each for each in edits if isinstance(each, Plan)], source_of(problem)
    printed = iter(source.printed(plans) if source and plans else ())
    return [next(printed) if isinstance(each, Plan) else each for each in edits]


@lru_cache(maxsize=8)
def _deciding_fields(problem: Problem) -> frozenset[str]:
    """Those that a bound or a constraint depends on. Any other only has to keep within its own bounds."""
    rules = [
        *problem.constraints.values(),
        *(end for field in problem.fields for end in (field.low, field.high)),
    ]
    return frozenset(name for rule in rules for name in names_in(rule))


class FieldCells(Editable):
    """The draws of a declared format are its cells."""

    def __init__(self, problem: Problem, case: Case) -> None:
        super().__init__(problem)
        self.case = case
        for field in problem.fields:
            if field in problem.sizes or isinstance(field, Word):
                continue
            shape, decimals = case[field.name].shape, field.decimals if isinstance(field, Real) else 0
            bounds = generated_bounds(problem, field, case, shape)
            lows, highs = (np.broadcast_to(each, shape).ravel().tolist() for each in bounds)
            if not isinstance(field, Real):
                lows, highs = [Decimal(ceil(each)) for each in lows], [Decimal(floor(each)) for each in highs]
            width = shape[-1] if len(shape) > 1 else 1
            self.slots += [
                Slot(field.name, cell, low, high, decimals, cell // width, decimals != 0)
                for cell, (low, high) in enumerate(zip(lows, highs, strict=True))
                if low < high
            ]
        self.values = [Decimal(case[slot.name].tokens.flat[slot.at]) for slot in self.slots]

    def with_tokens(self, changes: Mapping[int, str]) -> Case:
        """Unchecked."""
        tokens: dict[str, Any] = {}
        for at, token in changes.items():
            name = self.slots[at].name
            if name not in tokens:
                tokens[name] = self.case[name].tokens.copy()
            tokens[name].flat[self.slots[at].at] = token
        return self.case | {name: Decimals(cells, cells.shape) for name, cells in tokens.items()}

    def _changed(self, changes: dict[int, Decimal]) -> Edit:
        case = self.with_tokens({at: plain(value) for at, value in changes.items()})
        try:
            if not _deciding_fields(self.problem).isdisjoint(self.slots[at].name for at in changes):
                validate(self.problem, case)
        except (InputError, AuthorError):  # an author's bound may well divide by a value that is now 0
            return None
        return case


class DrawList(Editable):
    def __init__(self, problem: Problem, drawn: Drawn) -> None:
        super().__init__(problem)
        source = source_of(problem)
        assert source is not None
        self.drawn, self.sizes = drawn, source.sizes_of(drawn)
        printed = None if is_declared(problem) else _PrintedNumbers(drawn.text)
        for name, site in drawn.sites.items():
            if name not in self.sizes:
                self._add(name, printed.described(site) if printed else site)

    def _add(self, name: str, site: Site) -> None:
        is_datum = site.kind == REAL or (site.kind != PICK and len(site.values) > 1)
        for at, (value, low, high, row) in enumerate(
            zip(site.values, site.lows, site.highs, site.rows, strict=True)
        ):
            if low < high:
                self.slots.append(
                    Slot(name, at, Decimal(str(low)), Decimal(str(high)), site.decimals, row, is_datum)
                )
                self.values.append(fitted(self.slots[-1], Decimal(str(value))))

    def _changed(self, changes: dict[int, Decimal]) -> Edit:
        lists = {
            name: list(self.drawn.sites[name].values) for name in {self.slots[at].name for at in changes}
        }
        for at, value in changes.items():
            values, index = lists[self.slots[at].name], self.slots[at].at
            values[index] = type(values[index])(value)
        return self.drawn.changed(lists)


class _PrintedNumbers:
    """Hints on how a generator prints its draws. They guide the steering, but decide nothing."""

    def __init__(self, text: str) -> None:
        self._rows: dict[float, int] = {}
        self._decimals = 0
        for row, line in enumerate(re.split(r"[\n;\])]", text)):
            for match in NUMBER.finditer(line):
                self._rows.setdefault(float(match[0]), row)
                self._decimals = max(self._decimals, len(match[1] or ".") - 1)

    def described(self, site: Site) -> Site:
        """With the decimals that are left of its draws, and their rows."""
        rows = list(range(len(site.values)))
        if site.kind != REAL:
            return site._replace(rows=rows, decimals=0)
        for decimals in range(min(self._decimals, _MOST_DECIMALS), -1, -1):
            has_room = (site.highs[0] - site.lows[0]) * 10**decimals >= _FEWEST_STEPS
            if has_room and all(
                round(each, decimals) in self._rows for each in site.values[:_DRAWS_LOOKED_UP]
            ):
                rows = [self._rows.get(round(each, decimals), -1) for each in site.values]
                return site._replace(rows=rows, decimals=decimals)
        return site._replace(rows=rows)
