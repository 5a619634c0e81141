"""From a worked input to the plain data that outputs are compared with."""

from judge.comparison.expected import Expected
from judge.numerics.precisions import Precision
from judge.numerics.ranges import accepted_range
from judge.problems.formats import Text
from judge.problems.worked import Worked


def expect(worked: Worked, precision: Precision) -> Expected:
    allowance = worked.allowance(precision)
    ruled = worked.problem.ties != "either"
    printout = worked.printout
    widened: dict[int, tuple[int, int]] = {}
    undecided: list[int] = []
    # An advisory case is still compared, for its note, wherever there is a bound.
    for column, reach, words in zip(worked.columns, allowance.sides, printout.positions, strict=True):
        below, above = accepted_range(column.rounded, reach, ties_have_a_rule=ruled)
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
        advisory=allowance.advisory,
    )
