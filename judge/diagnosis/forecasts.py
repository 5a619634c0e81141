"""What a program would print for one case, if it followed the formula or a variant of it.

Only the fast pass is used. Its own error joins the allowance, so a forecast is a little wider than an
accepted range: it can leave a mistake unnamed, and never decides a verdict.
"""

from collections.abc import Container, Sequence
from math import prod
from typing import NamedTuple

import numpy as np

from judge.comparison.expected import Expected
from judge.diagnosis.memo import MEMO
from judge.diagnosis.readings import number_in
from judge.diagnosis.simulation import simulate
from judge.diagnosis.variants import Alteration
from judge.grading.exam import Exam, Question
from judge.numerics import operations
from judge.numerics.floats import FLOAT32, FLOAT64, Bools, Floats, Format, Objects
from judge.numerics.graph import Node, ancestry
from judge.numerics.propagation import propagate
from judge.numerics.ranges import allowance
from judge.problems.fields import Fixed, Word
from judge.problems.problem import Problem
from judge.problems.reading import read_case
from judge.problems.solving import decimals_of
from judge.problems.tracing import Named, node_named, trace, vary

# A range this wide, in steps and as a share of the value, foretells nothing.
_BLUNT_STEPS, _BLUNT_SHARE = 4, 0.5
_BYTES_PER_NODE, _BYTES_PER_CHARACTER = 600, 40


class Forecast(NamedTuple):
    """For each printed cell, in steps."""

    mid: Floats
    reach: Floats  # infinite where anything may be printed


class Sheet:
    """One case's formula and printed cells. Its arrays list the cells field by field."""

    def __init__(self, problem: Problem, question: Question, expected: Expected, form: Format) -> None:
        self.problem, self.question, self.form = problem, question, form
        self.case = read_case(problem, question.stdin.decode())
        self.named = trace(problem, self.case)
        self.nodes = self._outputs(self.named)
        self.cost = len(ancestry(self.nodes))
        self._shown = [self._mask(*pair) for pair in zip(problem.printed, self.nodes, strict=True)]
        self.counts = [int(each.sum()) for each in self._shown]
        self.words, self.lines = _places(problem, expected, self.counts)
        self.scale = np.repeat([10.0 ** decimals_of(each) for each in problem.printed], self.counts)
        self.fields = np.repeat([each.name for each in problem.printed], self.counts)
        self.answer = self.steps(expected.split(expected.answer))

    def _outputs(self, named: Named) -> list[Node]:
        return [operations.number(node_named(self.problem, named, f.name)) for f in self.problem.printed]

    def _mask(self, field: Fixed | Word, node: Node) -> Bools:
        if not isinstance(field, Fixed) or not field.only:
            return np.ones(prod(node.shape), bool)
        (mask,) = simulate([node_named(self.problem, self.named, field.only)])
        return np.asarray(np.broadcast_to(mask, node.shape).ravel() != 0)

    def by_field(self, cells: Objects) -> list[Objects]:
        return np.split(cells, np.cumsum(self.counts)[:-1])

    def _gather(self, arrays: Sequence[Floats]) -> Floats:
        return np.concatenate([each.ravel()[shown] for each, shown in zip(arrays, self._shown, strict=True)])

    def steps(self, words: list[str]) -> Floats:
        values: list[float] = []
        for field, places in zip(self.problem.printed, self.by_field(self.words), strict=True):
            cells = [words[place] for place in places.tolist()]
            if isinstance(field, Word):
                values += [field.choices.index(cell) if cell in field.choices else np.nan for cell in cells]
            else:
                values += map(number_in, cells)
        with np.errstate(over="ignore"):
            return np.asarray(np.rint(np.array(values) * self.scale))

    def forecast(self, alteration: Alteration | None = None, form: Format | None = None) -> Forecast:
        chosen = form or self.form
        key = self.question, alteration, chosen.name
        return MEMO.get(key, lambda: self._forecast(alteration, chosen), lambda made: 2 * made.mid.nbytes)

    def _forecast(self, alteration: Alteration | None, form: Format) -> Forecast:
        problem, count = self.problem, len(self.nodes)
        if alteration and alteration.stored:
            mid, reach = self.simulated(alteration), self.forecast(None, form).reach
            return Forecast(np.where(np.isfinite(mid), mid, 0), np.where(np.isfinite(mid), reach, np.inf))
        if alteration is None:
            forms = [self.named, *(vary(problem, self.case, self.named, each) for each in problem.forms)]
        else:
            forms = [alteration.apply(problem, self.case, self.named)]
        bounds = propagate([node for named in forms for node in self._outputs(named)], form)
        reaches = [allowance(bounds[at::count], decimals_of(f), form) for at, f in enumerate(problem.printed)]
        with np.errstate(all="ignore"):
            mid = self._gather([each.mid for each in bounds[:count]]) * self.scale
            reach = (
                self._gather(reaches) + self._gather([each.radius for each in bounds[:count]]) * self.scale
            )
            if alteration is not None:
                # The program may use any of the sound forms for the part that it has right.
                reach = np.maximum(reach, self.forecast(None, form).reach)
            sharp = np.isfinite(mid) & (reach <= np.maximum(_BLUNT_STEPS, _BLUNT_SHARE * np.abs(mid)))
        return Forecast(np.where(sharp, mid, 0), np.where(sharp, reach, np.inf))

    def simulated(self, alteration: Alteration | None) -> Floats:
        """One plain program's cells, in steps and not rounded."""

        def run() -> Floats:
            named = alteration.apply(self.problem, self.case, self.named) if alteration else self.named
            return self.run(
                named, stored=alteration.stored(named) if alteration and alteration.stored else ()
            )

        return MEMO.get((self.question, alteration), run, lambda made: made.nbytes)

    def run(self, named: Named, narrow: Container[Node] = (), stored: Container[Node] = ()) -> Floats:
        with np.errstate(over="ignore"):
            return np.asarray(self._gather(simulate(self._outputs(named), narrow, stored)) * self.scale)


def _places(problem: Problem, expected: Expected, counts: list[int]) -> tuple[Objects, Objects]:
    """Each cell's word and line."""
    names = [each.name for each in problem.printed]
    kinds, widths = [], []
    for count, spans in expected.runs:
        line = np.repeat(
            [names.index(name) if name else -1 for name, *_ in spans], [prod(span[1]) for span in spans]
        )
        kinds.append(np.tile(line, count))
        widths += [line.size] * count
    kind = np.concatenate([np.zeros(0), *kinds])
    # A field that is printed twice is read at its first place.
    words = np.concatenate(
        [np.flatnonzero(kind == names.index(name))[:count] for name, count in zip(names, counts, strict=True)]
    )
    return words, np.repeat(np.arange(len(widths)), widths)[words]


def sheet_of(exam: Exam, question: Question) -> Sheet:
    def make() -> Sheet:
        assert exam.problem is not None
        form = FLOAT32 if exam.precision == "float32" else FLOAT64
        return Sheet(exam.problem, question, exam.expected(question.case), form)

    characters = len(question.stdin) + len(question.answer)
    return MEMO.get(
        question, make, lambda made: made.cost * _BYTES_PER_NODE + characters * _BYTES_PER_CHARACTER
    )
