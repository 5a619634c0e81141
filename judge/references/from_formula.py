"""From a worked input to the plain data that outputs are compared with."""

from dataclasses import replace
from functools import cached_property
from random import Random

import numpy as np

from judge.comparison.expected import Expected
from judge.comparison.hulls import over_samples, with_any_layout, with_any_values, with_outline
from judge.comparison.tolerance import Tolerance
from judge.errors import AuthorError
from judge.numerics.decisions import Decisions, Unbounded
from judge.numerics.graph import ancestry
from judge.numerics.outcomes import MOST_PATHS
from judge.numerics.precisions import BOUNDED_TYPES, PRECISIONS, Precision
from judge.numerics.ranges import accepted_range
from judge.problems.allowance import place_of
from judge.problems.fields import Word
from judge.problems.formats import Text
from judge.problems.worked import Worked
from judge.references.paths import Paths, Turn, Way
from judge.references.solved import Solved, Unjudged

_MANY_NODES, _ROUNDS_OF_SAMPLES = 150, 4


class SolvedByFormula(Solved):
    kind = "formula"

    @cached_property
    def _worked(self) -> Worked:
        return Worked(self.problem, self.case)

    def _expect(self, precision: Precision) -> Expected:
        return expect(self._worked, precision)

    @property
    def answered(self) -> Expected:
        return self.expected("exact")

    @property
    def answer(self) -> str:
        return self._worked.answer

    @property
    def is_reproducible(self) -> bool:
        return self.answer == Worked(self.problem, self.case, shortcut=False).answer

    @property
    def _is_straight(self) -> bool:
        # Printing may decide how many lines there are.
        return not (self._worked.printout and self._worked.decisions.made)

    def unjudged(self, precision: Precision | None = None) -> Unjudged:
        """Without the words of each range, which take long for a large output."""
        if self._is_straight and not (allowance := self._worked.allowance(precision)).is_layout_open:
            return Unjudged(allowance.advisory, allowance.excused, allowance.excuse)
        return super().unjudged(precision)

    @property
    def precisions(self) -> tuple[Precision, ...]:
        is_long = len(ancestry(each.node for each in self._worked.columns)) > _MANY_NODES
        return super().precisions if is_long else PRECISIONS

    @property
    def is_sharp(self) -> bool:
        return self._worked.allowance().is_sharp if self._is_straight else super().is_sharp


class _Branching:
    """A formula's run, on one path through its decisions."""

    def __init__(self, worked: Worked, precision: Precision) -> None:
        self.worked, self._precision = worked, precision
        self.expected = _on_one_path(worked, precision)
        self.held = tuple(worked.decisions.turns.items())
        self.outcome = repr(self.expected)

    @cached_property
    def turns(self) -> list[Turn]:
        return list(self.worked.decisions.other_ways(BOUNDED_TYPES[self._precision]))


class _FormulaPaths(Paths[_Branching]):
    def __init__(self, true: _Branching, precision: Precision) -> None:
        self._precision = precision
        super().__init__(true, MOST_PATHS)

    def replay(self, way: Way) -> _Branching:
        random = Random(way.seed)

        def pick(true: int, others: list[int]) -> int:
            if way.lean:
                return max([true, *others], key=lambda each: way.lean * each)
            return random.choice(others) if others and random.random() < way.chance else true

        decisions = Decisions(
            dict(way.turns), pick if way.lean or way.chance else None, BOUNDED_TYPES[self._precision]
        )
        worked = self.true.worked
        return _Branching(Worked(worked.problem, worked.case, decisions=decisions), self._precision)


def expect(worked: Worked, precision: Precision) -> Expected:
    """If the formula branches on a close choice, it is worked out again for each other way."""
    if precision not in BOUNDED_TYPES or not worked.decisions.made:
        return _on_one_path(worked, precision)
    true = _Branching(worked, precision)
    first, place = true.expected, ""
    try:
        place = "".join(place_of(worked.decisions.made[number][0]) for (number, _), _ in true.turns[:1])
        paths = _FormulaPaths(true, precision)
        if not paths.is_complete:
            return _sampled(paths, replace(first, close_choice=place))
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
    found = [each.expected for each in paths.found]
    advisory = next(filter(None, (each.advisory for each in found)), None)
    return replace(first, others=found[1:], advisory=advisory, close_choice=place)


def _sampled(paths: _FormulaPaths, first: Expected) -> Expected:
    """The paths are too many to list, so each cell gets a range around some of them."""
    for _ in range(_ROUNDS_OF_SAMPLES):
        paths.more_samples()
    leaning, texts = ([each.worked.answer for each in some] for some in (paths.leaning, paths.found))
    reason = f"too many close choices decide it, the first at {first.close_choice}"
    return with_outline(over_samples(first, leaning, texts, reason), texts, Tolerance(), reason)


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
