"""A worked example, as lines of text."""

from collections.abc import Iterator

from judge.comparison.compare import accepted, spell_ranges
from judge.comparison.expected import Expected
from judge.diagnosis.explain import Example
from judge.errors import UsageError
from judge.reports.console import table
from judge.reports.result_text import excused_note
from judge.text import plural

_ANSWER_LENGTH = 200
_CELLS_SHOWN = 40


def example_lines(example: Example, number: int | None) -> Iterator[str]:
    rows = example.rows_to_show(number)
    for row in rows:
        if row is not rows[0]:
            yield ""
        long = len(row.answer) > _ANSWER_LENGTH
        answer = f"{row.answer[:_ANSWER_LENGTH].rpartition(' ')[0]} ..." if long else row.answer
        yield f"Row {row.number} of {len(example.rows)}: {answer}"
        yield from (f"  {line}" for line in row.values)
        if row.cells:
            heading = ["cell", "true value", "nearest tie", "answer", f"accepted at {example.precision}"]
            cells = [[each.name, each.true_value, each.tie, each.answer, each.accepted] for each in row.cells]
            yield ""
            yield from (f"  {line}" for line in table([heading, *cells]))
        if row.cells_left_out:
            yield f"  and {plural(row.cells_left_out, 'more cell')}, of less interest"
    if number is None and len(rows) < len(example.rows):
        yield f"\nThe answer has {plural(len(example.rows), 'row')}. Pick another with --row N."
    yield from _notes(example.expected)


def range_lines(expected: Expected, number: int | None) -> Iterator[str]:
    """A program names no values, so this shows only what each word may be."""
    lines = expected.answer.rstrip("\n").split("\n")
    if number is not None and number > len(lines):
        raise UsageError(f"there is no row {number}: the answer has rows 1 to {len(lines)}")
    cells = [
        [
            f"line {place.line}, {place.name}",
            word,
            "anything"
            if at in expected.excused and at not in expected.widened
            else spell_ranges(accepted(expected, at, place, word)),
        ]
        for at, word in enumerate(expected.split(expected.answer))
        if number in (None, (place := expected.place(at)).line)
    ]
    yield from table([["cell", "answer", "accepted"], *cells[:_CELLS_SHOWN]])
    if len(cells) > _CELLS_SHOWN:
        yield f"and {plural(len(cells) - _CELLS_SHOWN, 'more cell')}. Pick a line with --row N."
    yield from _notes(expected)


def _notes(expected: Expected) -> Iterator[str]:
    if expected.advisory:
        yield f"\nNote: this input is advisory, since {expected.advisory}. No output fails on it."
    if expected.excused:
        yield f"\nNote: {excused_note(len(expected.excused), expected.excuse)}."
    if expected.others:
        count = plural(len(expected.others), "other output")
        yield f"\nNote: the close choice at {expected.close_choice} also allows {count}."
