"""From a worked input to the plain data that outputs are compared with."""

import numpy as np

from judge.comparison.expected import Expected
from judge.numerics.precisions import Precision
from judge.numerics.ranges import accepted_range
from judge.problems.fields import Word
from judge.problems.formats import Text
from judge.problems.worked import Worked


def expect(worked: Worked, precision: Precision) -> Expected:
    allowance = worked.allowance(precision)
    ruled = worked.problem.ties != "either"
    printout = worked.printout
    widened: dict[int, tuple[int, int]] = {}
    undecided: list[int] = []
    excused: list[int] = []
    # An advisory case is still compared, for its note, wherever there is a bound.
    for column, reach, words in zip(worked.columns, allowance.sides, printout.positions, strict=True):
        below, above = accepted_range(column.rounded, reach, ties_have_a_rule=ruled)
        wide = ((below != 0) | (above != 0)) & column.shown
        steps = zip(map(int, below[wide].tolist()), map(int, above[wide].tolist()), strict=True)
        widened.update(zip(words[wide].tolist(), steps, strict=True))
        undecided += words[column.rounded.undecided & column.shown].tolist()
        excused += words[np.isinf(reach.above)].tolist()
    paths = [
        {int(printout.positions[column][cell]): steps for (column, cell), steps in path.items()}
        for path in allowance.paths
    ]
    return Expected(
        answer=printout.text,
        runs=printout.runs,
        marks=printout.marks,
        free_spacing=not isinstance(worked.problem.output, Text),
        negative_zero=worked.problem.negative_zero == "allowed",
        widened=widened,
        undecided=undecided,
        advisory=allowance.advisory,
        paths=paths,
        # On an advisory case, a nan in such a cell is still worth a note.
        excused=frozenset(() if allowance.advisory else excused),
        excuse=None if allowance.advisory else allowance.excuse,
        choices={each.name: list(each.choices) for each in worked.problem.printed if isinstance(each, Word)},
    )
