"""Worked examples: the named values behind some cells of an answer, and what each cell may be."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

import numpy as np

from judge.comparison.compare import accepted, spell_ranges
from judge.diagnosis.digits import BITS, as_decimal, nearest_tie, spell_real
from judge.errors import UsageError
from judge.grading.results import Failure
from judge.numerics.floats import Bools, Objects
from judge.numerics.graph import Node, demand
from judge.numerics.infinity import without_infinity
from judge.numerics.passes import compute
from judge.numerics.precisions import Precision
from judge.numerics.reals import Real, Reals
from judge.problems.allowance import Column
from judge.problems.case import Case
from judge.problems.fields import Float, Word
from judge.problems.formats import Text
from judge.problems.input_reader import read_case
from judge.problems.problem import Problem
from judge.problems.trace import arrays_in
from judge.problems.worked import Worked
from judge.references.from_formula import expect

# A failure's input is worked out again for its explanation, so a longer one gets none.
_MAX_INPUT = 256 << 10
_VALUES_IN_A_FAILURE, _NAMES_IN_A_FAILURE = 4, 10
_VALUES_IN_A_ROW, _CELLS_IN_A_ROW, _ROWS = 16, 18, 12
_NEAR_A_TIE = Decimal("0.1")  # steps
_DIGITS_PAST_THE_LAST, _MAX_DIGITS = 6, 60


@dataclass(frozen=True)
class CellAccount:
    name: str
    true_value: str
    tie: str  # where the value lies from the nearest tie; empty for a word or an integer
    answer: str
    accepted: str
    is_near_a_tie: bool = False


@dataclass(frozen=True)
class RowAccount:
    number: int  # from 1
    answer: str
    values: list[str]  # "name = value" for each named value
    cells: list[CellAccount]
    cells_left_out: int


class Example:
    def __init__(self, problem: Problem, case: Case, precision: Precision) -> None:
        self.worked, self.precision = Worked(problem, case), precision
        self.expected = expect(self.worked, precision)
        self._words = self.expected.split(self.expected.answer)
        layout = problem.output
        self._rows_are_lines = isinstance(layout, Text) and all(
            line.row_separator == "\n" for line in layout.lines
        )
        self._columns = list(zip(self.worked.columns, self.worked.printout.positions, strict=True))

    @cached_property
    def rows(self) -> list[Objects]:
        """The words of each output line or, where a line holds a whole matrix, of each of its rows."""
        if self._rows_are_lines:
            widths = [sum(int(np.prod(span[1])) for span in spans) for _, spans in self.worked.printout.runs]
            counts = [count for count, _ in self.expected.runs]
            return np.split(np.arange(len(self._words)), np.repeat(widths, counts).cumsum()[:-1])
        return [
            row[row >= 0]
            for column, words in self._columns
            if words.size
            for row in words.reshape(-1, (column.node.shape or (1,))[-1])
        ]

    def rows_to_show(self, number: int | None) -> list[RowAccount]:
        """The row asked for; or else all of a few rows, or the first of many."""
        if number is None:
            count = len(self.rows) if len(self.rows) <= _ROWS else 1
            return [self._row(each + 1) for each in range(count)]
        if not 1 <= number <= len(self.rows):
            raise UsageError(f"there is no row {number}: the answer has rows 1 to {len(self.rows)}")
        return [self._row(number)]

    def _row(self, number: int) -> RowAccount:
        words = self.rows[number - 1]
        cells = self._cells(words)
        by_interest = sorted(cells, key=lambda cell: self._dullness(*cell))
        chosen = sorted(by_interest[:_CELLS_IN_A_ROW], key=lambda cell: cell[2])
        spelled = " ".join(self._words[word] for word in words.tolist())
        return RowAccount(
            number,
            self.expected.answer.split("\n")[number - 1] if self._rows_are_lines else spelled,
            self.values(words, _VALUES_IN_A_ROW, with_printed=True),
            self._accounts(chosen),
            len(cells) - len(chosen),
        )

    def _cells(self, words: Objects) -> list[tuple[Column, int, int]]:
        """Each cell among the words: its column, its place there, and its word."""
        return [
            (column, index, int(positions[index]))
            for column, positions in self._columns
            for index in np.flatnonzero(np.isin(positions, words)).tolist()
        ]

    def _dullness(self, column: Column, index: int, word: int) -> tuple[bool, float]:
        alone = not self.expected.place(word).name.endswith("]")
        special = alone or word in self.expected.widened or column.rounded.undefined[index]
        return not special, -1.0 if alone else -abs(float(column.rounded.offset[index]))

    def cell(self, word: int) -> CellAccount | None:
        """None for fixed text."""
        return next(iter(self._accounts(self._cells(np.array([word])))), None)

    def _accounts(self, cells: Sequence[tuple[Column, int, int]]) -> list[CellAccount]:
        wanted = _masks([(column.node, index) for column, index, _ in cells])
        values = _precisely(wanted)
        return [self._account(*cell, values[cell[0].node][cell[1]]) for cell in cells]

    def _account(self, column: Column, index: int, word: int, value: Real) -> CellAccount:
        place, answer, number = self.expected.place(word), self._words[word], as_decimal(value)
        is_free = self.expected.advisory or word in self.expected.excused
        passing = "anything" if is_free else spell_ranges(accepted(self.expected, word, place, answer))
        if isinstance(column.field, Word):
            return CellAccount(place.name, answer, "", answer, passing)
        if isinstance(column.field, Float):
            digits = column.field.digits + _DIGITS_PAST_THE_LAST
            return CellAccount(place.name, spell_real(value, digits), "", answer, passing)
        if number is None or column.node.kind == "int":
            return CellAccount(place.name, spell_real(value), "", answer, passing)
        tie, distance = nearest_tie(number, column.field.decimals)
        if column.rounded.undecided[index]:
            where = f"too near the tie {tie:f} to tell"
        elif column.rounded.tie[index]:
            where = f"exactly on the tie {tie:f}"
        else:
            where = _off_the_tie(tie, distance, column.rounded.offset[index] > 0)
        places = max(
            column.field.decimals + _DIGITS_PAST_THE_LAST, 1 - distance.adjusted() if distance else 0
        )
        digits = min(max(number.adjusted() + 1 + places, _DIGITS_PAST_THE_LAST), _MAX_DIGITS)
        is_near = abs(distance).scaleb(column.field.decimals) <= _NEAR_A_TIE
        return CellAccount(place.name, spell_real(value, digits), where, answer, passing, is_near)

    def values(self, words: Objects, most: int, *, with_printed: bool) -> list[str]:
        """The formula's named values, as far as these words depend on them: at most so many cells of each."""
        roots = _masks([(column.node, index) for column, index, _ in self._cells(words)])
        needs = demand(roots)
        inputs = {field.name for field in self.worked.problem.fields}
        finite = {name: without_infinity(node) for name, node in arrays_in(self.worked.named).items()}
        named = {
            name: node
            for name, node in finite.items()
            if node in needs and (node.args or name not in inputs) and (with_printed or node not in roots)
        }
        places = {node: np.flatnonzero(needs[node]) for node in named.values()}
        values = _precisely(
            _masks([(node, index) for node, cells in places.items() for index in cells[:most].tolist()])
        )
        return [_equation(name, node, places[node], values[node]) for name, node in named.items()]


def _off_the_tie(tie: Decimal, distance: Decimal, is_below: bool) -> str:
    if not distance:
        return f"a hair {'below' if is_below else 'above'} the tie {tie:f}"
    return f"{distance.copy_abs():.2g} {'below' if distance < 0 else 'above'} the tie {tie:f}"


def _masks(cells: Sequence[tuple[Node, int]]) -> dict[Node, Bools]:
    masks = {node: np.zeros(node.shape, bool) for node in {node for node, _ in cells}}
    for node, index in cells:
        masks[node].flat[index] = True
    return masks


def _precisely(wanted: dict[Node, Bools]) -> dict[Node, dict[int, Real]]:
    values = compute(wanted, Reals(BITS, last=True)) if wanted else {}
    return {
        node: dict(zip(np.flatnonzero(mask).tolist(), values[node], strict=True))
        for node, mask in wanted.items()
    }


def _equation(name: str, node: Node, places: Objects, values: dict[int, Real]) -> str:
    axes = np.unravel_index(places, node.shape) if node.shape else ()
    # An axis of length 1 is there for broadcasting, and says nothing.
    index = "".join(
        f"[{axis.min()}]" if axis.min() == axis.max() else f"[{axis.min()}..{axis.max()}]"
        for axis, size in zip(axes, node.shape, strict=True)
        if size > 1
    )
    spelled = [
        str(bool(each)).lower() if node.kind == "bool" else spell_real(each) for each in values.values()
    ]
    more = f", and {len(places) - len(values):,} more" if len(places) > len(values) else ""
    return f"{name}{index} = {', '.join(spelled)}{more}"


def explained(problem: Problem, precision: Precision, failure: Failure) -> Failure:
    """Add a few lines on the first wrong cell, if there is one and the input is not huge."""
    wrong = failure.result.mismatch
    if (
        problem.program
        or wrong is None
        or wrong.word is None
        or max(len(failure.input), len(failure.answer)) > _MAX_INPUT
    ):
        return failure
    example = Example(problem, read_case(problem, failure.input), precision)
    if (cell := example.cell(wrong.word)) is None:
        return failure
    lines = example.values(np.array([wrong.word]), _VALUES_IN_A_FAILURE, with_printed=False)
    value = f"{cell.name} = {cell.true_value}" + (f", {cell.tie}" if cell.is_near_a_tie else "")
    ending = value, f"accepted at {precision}: {cell.accepted}"
    return replace(failure, explanation=(*lines[-_NAMES_IN_A_FAILURE:], *ending))
