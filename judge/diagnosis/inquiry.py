"""Testing theories of the wrong numbers. A theory is a variant of the formula with a way to round.

A theory stands if no cell contradicts it, wrong or right, and if it foretells wrong cells sharply. Theories
are tried in rounds, the simplest first. The first round in which any stands is the last, and only what all
its standing theories agree on is named.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from judge.diagnosis import roundings, variants
from judge.diagnosis.exhibits import Exhibit, Exhibits
from judge.diagnosis.memo import MEMO
from judge.diagnosis.readings import HUGE, SMALL, Reading, size_of
from judge.diagnosis.roundings import Rule
from judge.diagnosis.single_precision import shows_float32
from judge.diagnosis.variants import Alteration
from judge.errors import AuthorError
from judge.grading.exam import Exam
from judge.grading.results import Diagnosis
from judge.numerics.floats import FLOAT32, Format
from judge.problems.problem import Problem

# A forecast is sharp where its reach is at most a step and this share of the cell's error, and where it
# rules out the answer.
_SHARP = 0.01
# Trying each generic variant on a longer formula, or a larger case, would keep the user waiting.
_MAX_SCREENED_COST = 500
_FLOAT32 = Diagnosis("float32", "The output would pass at --precision float32, and has float32's errors.")
_FLOAT64 = Diagnosis("float64", "The output would pass at --precision float64.")


class Theory(NamedTuple):
    alteration: Alteration | None
    rule: Rule
    witnesses: int = 1  # wrong cells that it must foretell
    form: Format | None = None

    @property
    def diagnoses(self) -> tuple[Diagnosis, ...]:
        rule = (Diagnosis(self.rule.id, self.rule.summary),) if self.rule.id else ()
        return (*(self.alteration.diagnoses if self.alteration else ()), *[_FLOAT32] * bool(self.form), *rule)


class Finding(NamedTuple):
    diagnoses: tuple[Diagnosis, ...] = ()
    covers_breakdowns: bool = False  # every nan, inf and crash in arithmetic
    rivals: tuple[str, ...] = ()  # IDs that the evidence cannot tell apart


class Inquiry:
    def __init__(self, exam: Exam, problem: Problem, failures: list[Reading], passes: list[Reading]) -> None:
        self.exam, self.problem = exam, problem
        usable = [
            each
            for place, each in enumerate(failures)
            if each.words is not None
            or (each.crashed_in_arithmetic and size_of(each.question) <= (SMALL if place else HUGE))
        ]
        suspicious = [e for e in usable if e.words is None or e.has("value") or e.has("nan-or-inf")]
        self.failing = Exhibits(exam, suspicious)
        self.passing = Exhibits(exam, [each for each in usable if each not in suspicious] + passes)
        self.own = roundings.own_rule(problem.ties)
        self.usual = [self.own, *roundings.other_ties(problem.ties)]
        self.faults: dict[str, None] = {}  # of the author's mistakes that could not be worked out

    def finding(self) -> Finding:
        listed = variants.listed(self.problem)
        if broken := next((each for each in self.failing if each.broke_down), None):
            suspects = [*listed, *variants.unstable(broken.sheet.named)]
            breakdowns = (Theory(each, rule, 0) for rule in self.usual for each in suspects)
            if standing := self._standing(breakdowns, breakdown=True):
                return self._agreed(standing)
        if not any(each.wrong.any() for each in self.failing):
            return Finding()
        if self.exam.precision == "exact" and self._stands(Theory(None, self.own, 0)):
            return Finding((_FLOAT64,))
        for theories in self._rounds(listed):
            if standing := self._standing(theories):
                return self._agreed(standing)
        return Finding()

    def _rounds(self, listed: list[Alteration]) -> Iterator[Iterable[Theory]]:
        plain = [*self.usual[1:], *roundings.PLAIN]
        yield [*(Theory(each, self.own) for each in listed), *(Theory(None, rule) for rule in plain)]
        yield (Theory(None, rule, 2) for rule in roundings.FINE)
        fields = tuple(sorted({str(name) for each in self.failing for name in each.sheet.fields[each.wrong]}))
        # In a single case, any tiny error that moves only these fields would look the same.
        if len(fields) < len(self.problem.printed) and sum(each.wrong.any() for each in self.failing) > 1:
            yield (Theory(None, rule.only_in(fields, self.own), 2) for rule in plain)
        yield (Theory(each, rule, 2) for rule in plain for each in listed)
        pairs = variants.listed_pairs(self.problem)
        yield (Theory(each, rule, 2) for rule in self.usual for each in pairs)
        likely = self._screened()
        yield (Theory(each, rule, 2) for rule in self.usual for each in likely)
        if self.exam.precision != "float32":
            theories = [Theory(None, rule, 0, FLOAT32) for rule in self.usual]
            if any(map(self._stands, theories)) and shows_float32(self.failing, self.passing):
                yield theories

    def _screened(self) -> list[Alteration]:
        """The generic variants that move a cell, wrong by any usual rounding, to what was printed."""
        for exhibit in self.failing:
            sheet = exhibit.sheet
            cells = exhibit.wrong & np.all([exhibit.outside(sheet.forecast(), r) for r in self.usual], axis=0)
            if cells.any() and sheet.cost <= _MAX_SCREENED_COST and size_of(sheet.question) <= SMALL:
                break
        else:
            return []
        printed, right = exhibit.printed[cells], sheet.simulated(None)[cells]
        near = 0.51 + sheet.forecast().reach[cells] + 1e-6 * np.abs(printed)

        def moves(alteration: Alteration) -> bool:
            values = sheet.simulated(alteration)[cells]
            return bool(((values != right) & (np.abs(values - printed) <= near)).any())

        key = sheet.question, "generic"
        return list(filter(moves, MEMO.get(key, lambda: variants.generic(self.problem, sheet.named), _bytes)))

    def _standing(self, theories: Iterable[Theory], *, breakdown: bool = False) -> list[Theory]:
        standing: list[Theory] = []
        for theory in theories:
            # One that only adds to a standing theory is needless.
            if any(_ids(each) <= _ids(theory) for each in standing):
                continue
            try:
                if (not breakdown or self._breaks_down_alike(theory)) and self._stands(theory):
                    standing.append(theory)
            except AuthorError as error:
                self.faults[str(error).partition("\n")[0]] = None
        return standing

    def _stands(self, theory: Theory) -> bool:
        witnesses = 0
        for exhibit in self.failing:
            forecast = exhibit.sheet.forecast(theory.alteration, theory.form)
            if exhibit.outside(forecast, theory.rule).any():
                return False
            if witnesses < theory.witnesses:
                answer, (low, high) = exhibit.sheet.answer, theory.rule.limits(forecast, exhibit.sheet)
                sharp = forecast.reach <= 1 + _SHARP * np.abs(exhibit.printed - answer)
                sharp &= (answer < low) | (answer > high)
                surprising = exhibit.outside(exhibit.sheet.forecast(), self.own)
                witnesses += int((exhibit.wrong & sharp & surprising).sum())
        return witnesses >= theory.witnesses and not any(_contradicts(each, theory) for each in self.passing)

    def _covers_breakdowns(self, theory: Theory) -> bool:
        return all(
            each.breakdown_fits(each.sheet.forecast(theory.alteration, theory.form))
            for each in self.failing
            if each.broke_down
        )

    def _breaks_down_alike(self, theory: Theory) -> bool:
        """The program breaks down only where the variant may, and fails wherever the variant must."""

        def must(exhibit: Exhibit) -> bool:
            return not np.isfinite(exhibit.sheet.simulated(theory.alteration)).all()

        if not any(must(each) for each in self.failing if each.broke_down):
            return False
        return not any(map(must, self.passing)) and self._covers_breakdowns(theory)

    def _agreed(self, standing: list[Theory]) -> Finding:
        common = frozenset.intersection(*map(_ids, standing))
        return Finding(
            tuple(each for each in standing[0].diagnoses if each.id in common),
            bool(common) and all(map(self._covers_breakdowns, standing)),
            tuple(sorted(frozenset().union(*map(_ids, standing)) - common)),
        )


def _contradicts(exhibit: Exhibit, theory: Theory) -> bool:
    def check() -> bool:
        return bool(
            exhibit.outside(exhibit.sheet.forecast(theory.alteration, theory.form), theory.rule).any()
        )

    if exhibit.printed is not exhibit.sheet.answer:
        return check()
    return MEMO.get((exhibit.sheet.question, theory), check, lambda _: 0)


def _ids(theory: Theory) -> frozenset[str]:
    return frozenset(each.id for each in theory.diagnoses)


def _bytes(alterations: list[Alteration]) -> int:
    return 1000 * len(alterations)
