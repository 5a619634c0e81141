"""Searching for what explains the wrong numbers. A suspect is a mutant with a way to round.

A suspect stands if no cell contradicts it, wrong or right, and if it foretells wrong cells sharply.
Suspects are tried in rounds, the simplest first. The first round in which any stands is the last, and only
what all its standing suspects agree on is named.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import combinations
from typing import NamedTuple

import numpy as np

from judge.diagnosis import wrong_roundings
from judge.diagnosis.memo import remembered
from judge.diagnosis.naming import FAR_OFF, diagnoses_of, simplest, witnesses_needed
from judge.diagnosis.parsed_outputs import HUGE, SMALL, ParsedOutput
from judge.diagnosis.printed_cells import PrintedCases, PrintedCells
from judge.diagnosis.single_precision import shows_float32
from judge.diagnosis.wrong_roundings import Rule
from judge.errors import AuthorError
from judge.grading.grader import Grader
from judge.grading.results import Diagnosis
from judge.mutants.catalogue import known_mistakes
from judge.mutants.mutant import Mutant
from judge.numerics.precisions import FLOAT32, FloatType
from judge.problems.problem import Problem

# A forecast is sharp where its reach is at most a step and this share of the cell's error, and where it
# rules out the answer.
_SHARP = 0.01
# Trying each generic mutant on a longer formula, or a larger case, would keep the user waiting.
_MAX_SCREENED_COST = 500
# Ways to lose the maximum that keeps exp in range. They change nothing until it leaves that range.
_UNSTABLE = ("missing-maximum", "maximum-starts-at-zero", "maximum-over-masked", "maximum-of-matrix")
_FLOAT32 = Diagnosis("float32", "The output would pass at --precision float32, and has float32's errors.")
_FLOAT64 = Diagnosis("float64", "The output would pass at --precision float64.")


class Suspect(NamedTuple):
    mutant: Mutant | None
    rule: Rule
    witnesses: int = 1  # wrong cells that it must foretell
    float_type: FloatType | None = None

    @property
    def diagnoses(self) -> tuple[Diagnosis, ...]:
        found = diagnoses_of(self.mutant) if self.mutant else []
        if self.float_type:
            found.append(_FLOAT32)
        if self.rule.id:
            found.append(Diagnosis(self.rule.id, self.rule.summary))
        return tuple(found)


class Finding(NamedTuple):
    diagnoses: tuple[Diagnosis, ...] = ()
    covers_breakdowns: bool = False  # every nan, inf and crash in arithmetic
    rivals: tuple[str, ...] = ()  # IDs that the evidence cannot tell apart


class SuspectSearch:
    def __init__(
        self, grader: Grader, problem: Problem, failures: list[ParsedOutput], passes: list[ParsedOutput]
    ) -> None:
        self.grader, self.problem = grader, problem
        usable = [
            each
            for place, each in enumerate(failures)
            if each.words is not None
            or (each.crashed_in_arithmetic and each.ready.characters <= (SMALL if place else HUGE))
        ]
        suspicious = [e for e in usable if e.words is None or e.has("value") or e.has("nan-or-inf")]
        self.failing = PrintedCases(grader, suspicious)
        self.passing = PrintedCases(grader, [each for each in usable if each not in suspicious] + passes)
        self.own = wrong_roundings.own_rule(problem.ties)
        self.usual = [self.own, *wrong_roundings.other_ties(problem.ties)]
        self.faults: dict[str, None] = {}  # of the author's mistakes that could not be worked out

    def finding(self) -> Finding:
        listed = [known_mistakes(self.problem, each) for each in self.problem.mistakes]
        if broken := next((each for each in self.failing if each.broke_down), None):
            for mutants in (listed, [each for each in broken.traced.mutants if each.id in _UNSTABLE]):
                breakdowns = (Suspect(each, rule, 0) for rule in self.usual for each in mutants)
                if standing := self._standing(breakdowns, breakdown=True):
                    return self._agreed(standing)
        if not any(each.wrong.any() for each in self.failing):
            return Finding()
        if self.grader.precision == "exact" and self._stands(Suspect(None, self.own, 0)):
            return Finding((_FLOAT64,))
        for suspects in self._rounds(listed):
            if standing := self._standing(suspects):
                return self._agreed(standing)
        return self._guarded_breakdown(listed)

    def _guarded_breakdown(self, listed: list[Mutant]) -> Finding:
        """A program that guards its division prints zeros where the mutant has 0 / 0."""
        first = next(each for each in self.failing if each.wrong.any())
        if first.printed[first.wrong].any() or first.traced.cost > _MAX_SCREENED_COST:
            return Finding()

        def is_alike(mutant: Mutant) -> bool:
            with suppress(AuthorError):
                undefined = ((each, np.isnan(each.traced.simulated(mutant))) for each in self.failing)
                return (
                    bool(np.isnan(first.traced.simulated(mutant))[first.wrong].all())
                    and not any(np.nan_to_num(each.printed[cells]).any() for each, cells in undefined)
                    and not any(np.isnan(each.traced.simulated(mutant)).any() for each in self.passing)
                )
            return False

        for mutants in (listed, [each for each in first.traced.mutants if each.id in _UNSTABLE]):
            if standing := self._standing(Suspect(each, self.own, 0) for each in filter(is_alike, mutants)):
                return self._agreed(standing)
        return Finding()

    def _rounds(self, listed: list[Mutant]) -> Iterator[Iterable[Suspect]]:
        plain = [*self.usual[1:], *wrong_roundings.PLAIN]
        yield [*(Suspect(each, self.own) for each in listed), *(Suspect(None, rule) for rule in plain)]
        fields = tuple(
            sorted({str(name) for each in self.failing for name in each.traced.fields[each.wrong]})
        )
        # In a single case, any tiny error that moves only these fields would look the same.
        if len(fields) < len(self.problem.printed) and sum(each.wrong.any() for each in self.failing) > 1:
            yield (Suspect(None, rule.only_in(fields, self.own), 2) for rule in plain)
        yield (Suspect(each, rule, 2) for rule in plain for each in listed)
        pairs = [
            known_mistakes(self.problem, a, b)
            for a, b in combinations(self.problem.mistakes, 2)
            if a.id != b.id and not a.changes.keys() & b.changes.keys()
        ]
        yield (Suspect(each, rule, 2) for rule in self.usual for each in pairs)
        # Any tiny error shows beside ties, so the fine rules must hold their own against the mutants.
        likely = self._screened()
        yield [
            *(Suspect(None, rule, FAR_OFF) for rule in wrong_roundings.FINE),
            *(Suspect(each, rule, witnesses_needed(each)) for rule in self.usual for each in likely),
        ]
        if self.grader.precision != "float32":
            suspects = [Suspect(None, rule, 0, FLOAT32) for rule in self.usual]
            if any(map(self._stands, suspects)) and shows_float32(self.failing, self.passing):
                yield suspects

    def _screened(self) -> list[Mutant]:
        """The generic mutants that move a cell, wrong by any usual rounding, to what was printed."""
        for output in self.failing:
            traced = output.traced
            cells = output.wrong & np.all([output.outside(traced.forecast(), r) for r in self.usual], axis=0)
            if cells.any() and traced.cost <= _MAX_SCREENED_COST and traced.ready.characters <= SMALL:
                break
        else:
            return []
        printed, right = output.printed[cells], traced.simulated(None)[cells]
        near = 0.51 + traced.forecast().reach[cells] + 1e-6 * np.abs(printed)

        def moves(mutant: Mutant) -> bool:
            try:
                values = traced.simulated(mutant)[cells]
            except AuthorError:
                return False
            return bool(((values != right) & (np.abs(values - printed) <= near)).any())

        return list(filter(moves, traced.mutants))

    def _standing(self, suspects: Iterable[Suspect], *, breakdown: bool = False) -> list[Suspect]:
        standing: list[Suspect] = []
        for suspect in suspects:
            # One that only adds to a standing suspect is needless.
            if any(_ids(each) <= _ids(suspect) for each in standing):
                continue
            try:
                if (not breakdown or self._breaks_down_alike(suspect)) and self._stands(suspect):
                    standing.append(suspect)
            except AuthorError as error:
                if suspect.mutant and suspect.mutant.mistakes:
                    self.faults[str(error).partition("\n")[0]] = None
        return standing

    def _stands(self, suspect: Suspect) -> bool:
        witnesses = 0
        for output in self.failing:
            forecast = output.traced.forecast(suspect.mutant, suspect.float_type)
            if output.outside(forecast, suspect.rule).any():
                return False
            if witnesses < suspect.witnesses:
                answer, (low, high) = output.traced.answer, suspect.rule.limits(forecast, output.traced)
                sharp = forecast.reach <= 1 + _SHARP * np.abs(output.printed - answer)
                sharp &= (answer < low) | (answer > high)
                surprising = output.outside(output.traced.forecast(), self.own)
                weights = np.where(np.abs(output.printed - answer) > FAR_OFF, FAR_OFF, 1)
                witnesses += int(weights[output.wrong & sharp & surprising].sum())
        return witnesses >= suspect.witnesses and not any(
            _contradicts(each, suspect) for each in self.passing
        )

    def _covers_breakdowns(self, suspect: Suspect) -> bool:
        return all(
            each.breakdown_fits(each.traced.forecast(suspect.mutant, suspect.float_type))
            for each in self.failing
            if each.broke_down
        )

    def _breaks_down_alike(self, suspect: Suspect) -> bool:
        """The program breaks down only where the mutant may, and fails wherever the mutant must."""

        def must(output: PrintedCells) -> bool:
            return not np.isfinite(output.traced.simulated(suspect.mutant)).all()

        if not any(must(each) for each in self.failing if each.broke_down):
            return False
        return not any(map(must, self.passing)) and self._covers_breakdowns(suspect)

    def _agreed(self, standing: list[Suspect]) -> Finding:
        generic = [each.mutant for each in standing if each.mutant and each.mutant.change]
        kept = simplest(generic, sum(bool(each.wrong.any()) or each.broke_down for each in self.failing))
        if any(
            each.rule.id == "double-rounding" for each in standing
        ):  # which is rounding a printed value early
            kept = [each for each in kept if each.id != "rounded-early"]
        standing = [each for each in standing if each.mutant not in generic or each.mutant in kept]
        common = frozenset.intersection(*map(_ids, standing))
        return Finding(
            tuple(each for each in standing[0].diagnoses if each.id in common),
            bool(common) and all(map(self._covers_breakdowns, standing)),
            tuple(sorted(frozenset().union(*map(_ids, standing)) - common)),
        )


def _contradicts(output: PrintedCells, suspect: Suspect) -> bool:
    def check() -> bool:
        return bool(
            output.outside(output.traced.forecast(suspect.mutant, suspect.float_type), suspect.rule).any()
        )

    if output.printed is not output.traced.answer:
        return check()
    return remembered((output.traced.ready, suspect), check, lambda _: 0)


def _ids(suspect: Suspect) -> frozenset[str]:
    return frozenset(each.id for each in suspect.diagnoses)
