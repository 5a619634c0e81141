"""A worked example, as lines of text."""

from collections.abc import Iterator

from judge.diagnosis.explain import Example
from judge.reports.result_text import excused_note
from judge.reports.terminal import table
from judge.text import plural

_ANSWER_LENGTH = 200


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
    if example.expected.advisory:
        yield f"\nNote: this input is advisory, since {example.expected.advisory}. No output fails on it."
    if example.expected.excused:
        yield f"\nNote: {excused_note(len(example.expected.excused), example.expected.excuse)}."
