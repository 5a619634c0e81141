"""From a worked input to the plain data that outputs are compared with."""

from dataclasses import replace
from random import Random

import numpy as np

from judge.comparison.expected import Expected
from judge.comparison.hulls import over_samples, with_any_layout, with_any_values, with_outline
from judge.comparison.tolerance import Tolerance
from judge.errors import AuthorError
from judge.numerics.decisions import Decisions, Pick, Unbounded
from judge.numerics.outcomes import MOST_PATHS
from judge.numerics.precisions import BOUNDED_TYPES, Precision
from judge.numerics.ranges import accepted_range
from judge.problems.allowance import place_of
from judge.problems.fields import Word
from judge.problems.formats import Text
from judge.problems.worked import Worked

_SAMPLES = 16


def expect(worked: Worked, precision: Precision) -> Expected:
    """If the formula branches on a close choice, it is worked out again for each other way."""
    first = _on_one_path(worked, precision)
    if precision not in BOUNDED_TYPES or not worked.decisions.made:
        return first
    paths, others, place = [worked], list[Expected](), ""
    try:
        for path in paths:
            for turns in path.decisions.other_ways(BOUNDED_TYPES[precision]):
                place = place or place_of(path.decisions.made[max(turns)[0]][0])
                if len(paths) == MOST_PATHS:
                    return _sampled(worked, precision, replace(first, close_choice=place))
                paths.append(Worked(worked.problem, worked.case, decisions=Decisions(turns)))
                if (other := _on_one_path(paths[-1], precision)) not in (first, *others):
                    others.append(other)
    except Unbounded as error:
        reason = f"{precision} cannot bound the decision after {place_of(error.node)}"
        return (
            replace(first, advisory=reason)
            if error.may_crash
            else with_any_layout(with_any_values(first, reason))
        )
    except AuthorError:
        return replace(
            first, advisory=f"the formula fails if a close choice goes the other way, first at {place}"
        )
    advisory = next(filter(None, (each.advisory for each in (first, *others))), None)
    return replace(first, others=others, advisory=advisory, close_choice=place)


def _sampled(worked: Worked, precision: Precision, first: Expected) -> Expected:
    """The paths are too many to list, so each cell gets a range around some of them."""
    picks: list[Pick] = [min, max, *(Random(seed).randint for seed in range(_SAMPLES))]
    float_type = BOUNDED_TYPES[precision]
    paths = [Worked(worked.problem, worked.case, decisions=Decisions({}, pick, float_type)) for pick in picks]
    texts = [each.answer for each in paths]
    reason = f"too many close choices decide it, the first at {first.close_choice}"
    expected = over_samples(first, texts[:2], texts[2:], reason)
    return with_outline(expected, texts, Tolerance(), reason)


def _on_one_path(worked: Worked, precision: Precision) -> Expected:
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
    for word in excused:
        widened.pop(word, None)
    paths = [
        {int(printout.positions[column][cell]): steps for (column, cell), steps in path.items()}
        for path in allowance.paths
    ]
    expected = Expected(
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
    if allowance.is_layout_open and not allowance.advisory:
        return with_any_layout(with_any_values(expected, allowance.excuse or ""))
    return expected
