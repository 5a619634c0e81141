"""Parsing inputs that are lines of numbers."""

import re
from bisect import bisect_left
from collections import deque
from collections.abc import Iterator
from itertools import islice
from math import prod

from judge.errors import InputError
from judge.numerics.decimals import Decimals
from judge.problems.case import Case, CellError, admit, shorten, size_of
from judge.problems.fields import InputField, NumberField, Quantity, dimensions, names_in
from judge.problems.formats import Line, Text
from judge.problems.problem import Problem
from judge.problems.tokens import look_alike, read_cells
from judge.text import plural

Row = tuple[int, str]  # a line's number and text
# An overlong input is refused without splitting all of it. These say how far to look.
MAX_IMPLIED = 1 << 20
_SURPLUS_COUNTED = 1000


def read_lines(problem: Problem, layout: Text, text: str) -> Case:
    reader = _Reader(problem, text)
    for position, line in enumerate(layout.lines):
        reader.read(line, layout.lines[position + 1 :])
    if reader.look_ahead(1):
        number, extra = reader.pending[0]
        raise InputError(
            f"line {number}: the input should end after {layout.written[-1].name}, but goes on with "
            f"{shorten(extra.strip())!r}. Are the counts too small?"
        )
    return reader.case


def _filled_lines(text: str) -> Iterator[Row]:
    text = text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
    number, position = 1, 0
    for match in re.finditer(r"\S.*", text):
        number += text.count("\n", position, match.start())
        position = match.end()
        yield number, match[0]


def _split(line: Line, text: str, most: int) -> list[str]:
    mark = line.separator.strip()
    if not mark:
        return text.split(None, most)
    return [each.strip() for each in text.strip().removesuffix(mark).split(mark, most)]


class _Reader:
    def __init__(self, problem: Problem, text: str) -> None:
        self.problem = problem
        self.case: Case = {}
        self.unread = _filled_lines(text)
        self.pending: deque[Row] = deque()
        self.last = 0  # the number of the last line seen

    def look_ahead(self, count: int) -> deque[Row]:
        self.pending.extend(islice(self.unread, max(count - len(self.pending), 0)))
        self.last = self.pending[-1][0] if self.pending else self.last
        return self.pending

    def read(self, line: Line, later: tuple[Line, ...]) -> None:
        items = [item for item in line.items if not isinstance(item, NumberField | str)]
        rows = self._take_rows(line, later, items)
        unknown = [size for item in items for size in dimensions(item.shape) if not self._known(size)]
        most = MAX_IMPLIED if unknown else sum(map(self._width, items)) + _SURPLUS_COUNTED
        split = [_split(line, text, most) for _, text in rows]
        for (number, _), cells in zip(rows, split, strict=True):
            if unknown and len(cells) > MAX_IMPLIED:
                raise _over_the_limit(number, unknown[0], "values on a line")
        lead = tuple(self._size(each) for each in line.repeat)
        start = 0
        for position, item in enumerate(items):
            if rows:
                self._imply_width(items[position:], len(split[0]) - start, rows[0][0])
            shape = tuple(self._size(each) for each in dimensions(item.shape))
            end = start + prod(shape)
            if position == len(items) - 1 or self._widths_known(items):
                self._check_widths(items, rows, split)
            tokens: list[str] = []
            for (number, text), cells in zip(rows, split, strict=True):
                if len(cells) < end:
                    cause = f"the line ends before {item.name} is complete{_likely_cause(text, cells)}"
                    raise InputError(f"line {number}: {cause}")
                tokens += cells[start:end]
            try:
                admit(self.problem, item, read_cells(item, tokens, lead + shape), self.case)
            except CellError as error:
                row, index = divmod(error.index, end - start)
                local = CellError(item.name, shape, index, error.cause)
                raise InputError(f"line {rows[row][0]}, {local}") from None
            except InputError as error:
                raise InputError(f"line {rows[0][0] if rows else self.last}: {error}") from None
            start = end

    def _known(self, size: Quantity) -> bool:
        return all(name in self.case for name in names_in(size))

    def _size(self, size: Quantity) -> int:
        if not self._known(size):
            raise InputError(f"the size {names_in(size)[0]} does not follow from what is before it")
        return max(size_of(self.problem, size, self.case), 0)

    def _widths_known(self, items: list[InputField]) -> bool:
        return all(self._known(size) for item in items for size in dimensions(item.shape))

    def _width(self, item: InputField) -> int:
        return prod(map(self._size, dimensions(item.shape)))

    def _take_rows(self, line: Line, later: tuple[Line, ...], items: list[InputField]) -> list[Row]:
        names = " ".join(item.name for item in items)
        if self._widths_known(items) and not sum(map(self._width, items)):
            return []
        mark = line.row_separator.strip()
        unknown = [size for size in line.repeat if not self._known(size)]
        source = self.look_ahead(
            1 if mark else MAX_IMPLIED + 1 if unknown else prod(map(self._size, line.repeat))
        )
        if mark and source:
            number, text = source.popleft()
            source = deque((number, part) for part in text.split(mark, MAX_IMPLIED) if part.strip())
        if unknown and len(source) > MAX_IMPLIED:
            raise _over_the_limit(source[0][0], unknown[0], "rows")
        if unknown and source:
            # Later blocks are repeated by known sizes, or by this same one.
            blocks = [line] if mark else [line, *later]
            repeats = [
                () if each is not line and each.row_separator.strip() else each.repeat for each in blocks
            ]
            self._imply(unknown[0], repeats, len(source), source[0][0])
        count = prod(map(self._size, line.repeat)) if source or not unknown else 1
        if len(source) < count or (mark and len(source) > count):
            if mark and source:
                cause = f"expected {plural(count, 'row')} of {names}, found {len(source)}"
                raise InputError(f"line {source[0][0]}: {cause}{_likely_cause(source[0][1], [])}")
            if self._widths_known(items):  # rows that were joined, as by pasting, are the true cause
                most = sum(map(self._width, items)) + _SURPLUS_COUNTED
                self._check_widths(items, list(source), [_split(line, text, most) for _, text in source])
            raise InputError(
                f"line {self.last + 1}: the input ends too early: "
                f"expected {plural(count, 'line')} of {names}, found {len(source)}"
            )
        return [source.popleft() for _ in range(count)]

    def _imply_width(self, items: list[InputField], found: int, number: int) -> None:
        unknown = [size for size in dimensions(items[0].shape) if not self._known(size)]
        if unknown:
            self._imply(unknown[0], [dimensions(item.shape) for item in items], found, number)

    def _imply(self, size: Quantity, shapes: list[tuple[Quantity, ...]], found: int, number: int) -> None:
        """Find the implied size at which arrays of these shapes hold `found` things in all."""
        field = next((each for each in self.problem.input.implied if each.name == size), None)
        if field is None:
            return
        parts = [
            (prod(self._size(each) for each in shape if each != size), shape.count(size)) for shape in shapes
        ]
        value = bisect_left(range(found), found, key=lambda n: sum(each * n**power for each, power in parts))
        try:
            admit(self.problem, field, Decimals([str(value)], ()), self.case)
        except InputError as error:
            raise InputError(f"line {number}, the implied size {error}") from None

    def _check_widths(self, items: list[InputField], rows: list[Row], split: list[list[str]]) -> None:
        widths = [self._width(item) for item in items]
        for (number, text), cells in zip(rows, split, strict=True):
            if len(cells) != sum(widths):
                pairs = zip(items, widths, strict=True)
                wanted = ", ".join(
                    item.name if width == 1 else f"{width} of {item.name}" for item, width in pairs
                )
                found = "far more" if len(cells) > sum(widths) + _SURPLUS_COUNTED else len(cells)
                cause = f"expected {plural(sum(widths), 'value')} ({wanted}), found {found}"
                is_joined = 0 < sum(widths) < len(cells) and len(cells) % sum(widths) == 0
                joined = ". Is a line break missing? Each row needs a line of its own" if is_joined else ""
                raise InputError(f"line {number}: {cause}{_likely_cause(text, cells) or joined}")


def _likely_cause(text: str, cells: list[str]) -> str:
    """Of a line with the wrong number of values."""
    if "\0" in text or "\ufffd" in text:
        return ". Save the file as UTF-8, or as UTF-16 with a byte-order mark"
    if character := look_alike(text):
        return f". {character}, and separates no values"
    stray = [mark for mark in ",;" if any(mark in cell for cell in cells)]
    return f". {stray[0]!r} does not separate values here" if stray else ""


def _over_the_limit(number: int, size: Quantity, things: str) -> InputError:
    name = names_in(size)[0]
    return InputError(f"line {number}: the implied size {name} is past the limit of {MAX_IMPLIED:,} {things}")
