"""What a program would print for one case, if it followed the formula or a mutant of it.

Nothing is computed exactly. The floats' own error joins the allowance, so a forecast is a little wider than
an accepted range: it can leave a mistake unnamed, and never decides a verdict.
"""

from collections.abc import Container, Sequence
from functools import cached_property
from math import prod
from typing import NamedTuple

import numpy as np

from judge.comparison.expected import Expected
from judge.diagnosis.memo import remembered
from judge.diagnosis.parsed_outputs import number_in
from judge.errors import AuthorError
from judge.grading.grader import Grader, ReadyCase
from judge.mutants.mutant import Mutant
from judge.mutants.runners import FormulaRunner, Job, shared_mutant_runner, with_mistakes
from judge.numerics.bound_pass import propagate
from judge.numerics.floats import Bools, Floats, Objects
from judge.numerics.graph import Node, ancestry
from judge.numerics.passes import simulate
from judge.numerics.precisions import FLOAT64, FLOAT_TYPES, FloatType
from judge.numerics.ranges import allowance, is_blunt
from judge.problems.fields import OutputField, Word
from judge.problems.input_reader import read_case
from judge.problems.printed_digits import FixedDecimals
from judge.problems.problem import Problem
from judge.problems.trace import Named, node_named, printed_forms, printed_nodes, trace

_NODE_BYTES, _CHARACTER_BYTES = 600, 40


class Forecast(NamedTuple):
    """For each printed cell, in steps."""

    mid: Floats
    reach: Floats  # infinite where anything may be printed


class TracedCase:
    """One case's formula and printed cells. Its arrays list the cells field by field."""

    def __init__(self, problem: Problem, ready: ReadyCase, expected: Expected, float_type: FloatType) -> None:
        self.problem, self.ready, self.float_type = problem, ready, float_type
        self.case = read_case(problem, ready.stdin.decode())
        self.named = trace(problem, self.case)
        self.nodes = printed_nodes(problem, self.named)
        self.cost = len(ancestry(self.nodes))
        self._shown = [self._mask(*pair) for pair in zip(problem.printed, self.nodes, strict=True)]
        self.counts = [int(each.sum()) for each in self._shown]
        self.words, self.lines = _places(problem, expected, self.counts)
        self.scale = np.repeat([10.0**each.decimals for each in problem.printed], self.counts)
        self.fields = np.repeat([each.name for each in problem.printed], self.counts)
        self.answer = self.steps(expected.split(expected.answer))

    @cached_property
    def _mutant_runner(self) -> FormulaRunner:
        runner = shared_mutant_runner(self.problem)
        assert isinstance(runner, FormulaRunner)
        return runner

    @cached_property
    def mutants(self) -> list[Mutant]:
        """Those of the catalogue that can change this case, the likelier first."""
        (own,) = self._mutant_runner.run([Job(self.case)], observes=True)
        return [
            each
            for each in self._mutant_runner.mutants([own])
            if each.change and each.can_differ(own.seen, own.gaps)
        ]

    def _mutated(self, mutant: Mutant | None) -> Named:
        if mutant is None:
            return self.named
        named = (
            self._mutant_runner.traced(self.case, mutant)
            if mutant.change
            else with_mistakes(self.problem, self.case, self.named, mutant)
        )
        if [each.shape for each in printed_nodes(self.problem, named)] != [each.shape for each in self.nodes]:
            raise AuthorError(f"{mutant.description} changes the shape of the output")
        return named

    def _mask(self, field: OutputField, node: Node) -> Bools:
        if not field.only:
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

    def forecast(self, mutant: Mutant | None = None, float_type: FloatType | None = None) -> Forecast:
        chosen = float_type or self.float_type
        key = self.ready, mutant, chosen.name
        return remembered(key, lambda: self._forecast(mutant, chosen), lambda made: 2 * made.mid.nbytes)

    def _forecast(self, mutant: Mutant | None, float_type: FloatType) -> Forecast:
        problem = self.problem
        named = self._mutated(mutant)
        forms = printed_forms(problem, self.case, named, () if mutant else problem.forms)
        flat = propagate([node for nodes in forms for node in nodes], float_type)
        bounded = [flat[at :: len(self.nodes)] for at in range(len(self.nodes))]
        with np.errstate(all="ignore"):
            distances = [
                allowance(bounds, FixedDecimals(field.decimals), float_type) + bounds[0].radius.ravel()
                for bounds, field in zip(bounded, problem.printed, strict=True)
            ]
            mid = self._gather([bounds[0].mid for bounds in bounded]) * self.scale
            reach = self._gather(distances) * self.scale
            if mutant is not None:
                # The program may use any of the sound forms for the part that it has right.
                reach = np.maximum(reach, self.forecast(None, float_type).reach)
            sharp = np.isfinite(mid) & ~is_blunt(np.abs(mid), reach)
        return Forecast(np.where(sharp, mid, 0), np.where(sharp, reach, np.inf))

    def simulated(self, mutant: Mutant | None) -> Floats:
        """One plain program's cells, in steps and not rounded."""

        return remembered(
            (self.ready, mutant), lambda: self.run(self._mutated(mutant)), lambda made: made.nbytes
        )

    def run(self, named: Named, narrow: Container[Node] = ()) -> Floats:
        with np.errstate(over="ignore"):
            values = simulate(printed_nodes(self.problem, named), narrow)
            return np.asarray(self._gather(values) * self.scale)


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


def traced_case(grader: Grader, ready: ReadyCase) -> TracedCase:
    def make() -> TracedCase:
        assert grader.problem is not None
        float_type = FLOAT_TYPES.get(grader.precision, FLOAT64)
        return TracedCase(grader.problem, ready, grader.expected(ready.stored), float_type)

    return remembered(ready, make, lambda made: made.cost * _NODE_BYTES + ready.characters * _CHARACTER_BYTES)
