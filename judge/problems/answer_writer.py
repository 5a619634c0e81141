"""Printing an answer, and recording where in the text each cell went."""

from collections.abc import Sequence
from itertools import compress, groupby
from typing import NamedTuple

import numpy as np

from judge.errors import AuthorError
from judge.numerics.floats import Bools, Objects
from judge.problems.fields import Float, OutputField, Word
from judge.problems.formats import Layout, Line, Nested, Text
from judge.problems.input_writer import join_rows, nest, side_by_side
from judge.problems.printed_digits import rounding_of

# A run of words on a line: field name ("" for fixed text), shape, decimals or digits, and spelling.
Span = tuple[str, tuple[int, ...], int | None, str]
# So many consecutive lines with the same spans.
Run = tuple[int, list[Span]]


class Printable(NamedTuple):
    field: OutputField
    steps: Objects  # in the field's shape
    shown: Bools


class Printout(NamedTuple):
    text: str
    marks: str  # punctuation that separates words, as blanks do
    runs: list[Run]
    positions: list[Objects]  # for each field and cell, its word's number in the text; -1 if not shown


def print_cells(layout: Layout, columns: Sequence[Printable], repeats: Sequence[tuple[int, ...]]) -> Printout:
    """`repeats` holds each Line's leading axes."""
    return _lines(layout, columns, repeats) if isinstance(layout, Text) else _nested(layout, columns)


def spell_steps(field: OutputField, steps: Objects) -> Objects:
    flat = steps.ravel()
    if isinstance(field, Word):
        if not ((flat >= 0) & (flat < len(field.choices))).all():
            raise AuthorError(f"{field.name} must be an index into {list(field.choices)}")
        words = [field.choices[index] for index in flat.tolist()]
    else:
        words = rounding_of(field, "away").spell(flat, field.spelling)
    return np.array(words, object).reshape(steps.shape)


def _span(field: OutputField, shape: tuple[int, ...]) -> Span:
    digits = None if isinstance(field, Word) else field.digits if isinstance(field, Float) else field.decimals
    return field.name, shape, digits, field.spelling


def _lines(layout: Text, columns: Sequence[Printable], repeats: Sequence[tuple[int, ...]]) -> Printout:
    out, remaining, count = Printout("", layout.marks, [], []), iter(columns), 0
    blanked = str.maketrans(dict.fromkeys(out.marks, " "))
    texts = []
    for line, lead in zip(layout.lines, repeats, strict=True):
        parts = [item if isinstance(item, str) else next(remaining) for item in line.items]
        cells, shown, sizes = [], [], []
        for part in parts:
            if isinstance(part, str):
                cells.append(np.full(lead, part, object))
                shown.append(np.ones(lead, bool))
                sizes.append(np.full(lead, len(part.translate(blanked).split())))
                continue
            if part.steps.shape[: len(lead)] != lead:
                raise AuthorError(
                    f"{part.field.name} has the shape {part.steps.shape}, which must begin with its Line's "
                    f"repeat, {lead}. Reshape it, or change the repeat"
                )
            cells.append(spell_steps(part.field, part.steps))
            shown.append(part.shown)
            sizes.append(part.shown.astype(int))
        rows, mask, words = (side_by_side(each, len(lead)) for each in (cells, shown, sizes))
        ragged = not mask.all()
        texts.append(
            join_rows(line, map(compress, rows.tolist(), mask.tolist()) if ragged else rows.tolist())
        )
        edges = np.cumsum([0] + [side_by_side([each], len(lead)).shape[1] for each in cells])
        starts = np.where(mask, count + words.cumsum().reshape(words.shape) - words, -1)
        blocks = list(zip(parts, edges, edges[1:], strict=False))
        out.positions.extend(starts[:, a:b].ravel() for part, a, b in blocks if not isinstance(part, str))
        widths = np.stack([words[:, a:b].sum(1) for _, a, b in blocks], 1).tolist()
        out.runs.extend(_runs(line, parts, widths, len(lead)))
        count += int(words.sum())
    return out._replace(text="".join(texts))


def _runs(line: Line, parts: list[Printable | str], widths: list[list[int]], axes: int) -> list[Run]:
    def span(part: Printable | str, width: int) -> Span:
        if isinstance(part, str):
            return "", (width,), None, "word"
        return _span(part.field, part.steps.shape[axes:] if part.shown.all() else (width,))

    runs = [(len(list(same)), list(map(span, parts, row))) for row, same in groupby(widths)]
    if line.row_separator == "\n" or not runs:
        return runs
    # The rows share a line, so only its name can tell a cell's row.
    rows = [spans for count, spans in runs for _ in range(count)]
    return [(1, [(each[0] and f"{each[0]}[{at}]", *each[1:]) for at, row in enumerate(rows) for each in row])]


def _nested(layout: Nested, columns: Sequence[Printable]) -> Printout:
    values, lines, positions, count = [], [], [], 0
    keyed = layout.layout == "object"
    for field, steps, shown in columns:
        cells = spell_steps(field, steps)
        if isinstance(field, Word):
            cells = np.asarray(layout.quote + cells + layout.quote, object)
        values.append(nest(cells.tolist() if shown.all() else _ragged(cells, shown)))
        count += keyed
        positions.append(np.where(shown.ravel(), count + shown.cumsum() - 1, -1))
        count += int(shown.sum())
        key: list[Span] = [("", (1,), None, "word")] if keyed else []
        lines.append([*key, _span(field, steps.shape if shown.all() else (int(shown.sum()),))])
    joined = lines if layout.layout == "lines" else [[span for spans in lines for span in spans]]
    return Printout(layout.join(values), layout.marks, [(1, spans) for spans in joined], positions)


def _ragged(cells: Objects, shown: Bools) -> object:
    return cells[shown].tolist() if cells.ndim <= 1 else list(map(_ragged, cells, shown))
