"""From a worked input to the plain data that outputs are compared with."""

from collections.abc import Sequence

import numpy as np

from judge.comparison.expected import Expected
from judge.numerics.ranges import Range, accepted_range
from judge.problems.formats import Text
from judge.problems.problem import Precision
from judge.problems.worked import Worked


def expect(worked: Worked, precision: Precision) -> Expected:
    allowance = worked.allowance(precision)
    ruled = worked.problem.ties != "either"
    # An advisory case is still compared, for its note, wherever there is a bound.
    ranges = [
        accepted_range(column.rounded, np.where(np.isfinite(reach), reach, 0), ties_have_a_rule=ruled)
        for column, reach in zip(worked.columns, allowance.reaches, strict=True)
    ]
    return with_ranges(worked, ranges, allowance.advisory)


def with_ranges(worked: Worked, ranges: Sequence[Range], advisory: str | None) -> Expected:
    printout = worked.printout
    widened: dict[int, tuple[int, int]] = {}
    undecided: list[int] = []
    for column, (below, above), words in zip(worked.columns, ranges, printout.positions, strict=True):
        wide = ((below != 0) | (above != 0)) & column.shown
        steps = zip(map(int, below[wide].tolist()), map(int, above[wide].tolist()), strict=True)
        widened.update(zip(words[wide].tolist(), steps, strict=True))
        undecided += words[column.rounded.undecided & column.shown].tolist()
    return Expected(
        answer=printout.text,
        runs=printout.runs,
        marks=printout.marks,
        free_spacing=not isinstance(worked.problem.output, Text),
        negative_zero=worked.problem.negative_zero == "allowed",
        widened=widened,
        undecided=undecided,
        advisory=advisory,
    )
