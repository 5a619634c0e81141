"""Laying cells out as text, for inputs and outputs alike."""

from collections.abc import Iterable, Sequence
from math import prod
from typing import Any

import numpy as np

from judge.numerics.floats import Objects
from judge.problems.case import Case, TextCase, spell
from judge.problems.fields import NumberField
from judge.problems.formats import Line, Nested, Parser, Text
from judge.problems.problem import Problem


def write_case(problem: Problem, case: Case) -> str:
    if isinstance(case, TextCase):
        return case.text
    layout, fields = problem.input, {field.name: field for field in problem.fields}
    assert not isinstance(layout, Parser)
    if not isinstance(layout, Text):
        return nested_text(layout, case)
    blocks = []
    for line in layout.lines:
        columns = [np.asarray(spell(fields[each.name], case[each.name]), object) for each in line.fields]
        blocks.append(join_rows(line, side_by_side(columns, len(line.repeat)).tolist()))
    return "".join(blocks)


def nested_text(layout: Nested, case: Case) -> str:
    quoted = f"{layout.quote}{{}}{layout.quote}".format
    cells = (
        spell(each, case[each.name], quoted) for each in layout.written if not isinstance(each, NumberField)
    )
    return layout.join([nest(np.asarray(each, object).tolist()) for each in cells])


def clean_text(problem: Problem, case: Case) -> str:
    """Without another spelling that the case may have. A reference need not read those."""
    return write_case(problem, dict(case) if problem.has_fields else case)


def side_by_side(arrays: Sequence[Objects], leading_axes: int) -> Objects:
    """Return one row for each line, holding every array's cells for that line."""
    rows = [each.reshape(prod(each.shape[:leading_axes]), prod(each.shape[leading_axes:])) for each in arrays]
    return np.concatenate(rows, axis=1)


def join_rows(line: Line, rows: Iterable[Iterable[str]]) -> str:
    texts = [line.separator.join(row) for row in rows]
    return line.row_separator.join(texts) + "\n" if texts else ""


def nest(value: Any) -> str:
    if not isinstance(value, list):
        return str(value)
    return f"[{', '.join(map(nest, value) if value and isinstance(value[0], list) else value)}]"
