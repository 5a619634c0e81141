"""Outputs as arrays of cells, beside the sheets that foretell them. Each is made when first needed."""

from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np

from judge.diagnosis.forecasts import Forecast, sheet_of
from judge.diagnosis.readings import Reading, words_of
from judge.diagnosis.roundings import Rule
from judge.grading.exam import Exam
from judge.numerics.floats import Bools

# In operations of the formula, for the failing cases and again for the passing ones. A whole suite of a
# formula without loops fits; a recurrence's longer cases are left out.
_BUDGET = 8000


class Exhibit:
    def __init__(self, exam: Exam, reading: Reading) -> None:
        self.reading, self.sheet = reading, sheet_of(exam, reading.question)
        self.printed = self.sheet.answer
        if reading.result.verdict == "RE":
            self.printed = np.full(self.sheet.answer.shape, np.nan)
        elif reading.output != reading.question.answer:
            words = reading.words or words_of(exam.expected(reading.question.case), reading.output)
            # A badly spelled cell is no evidence of its value.
            unreadable = self._where(lambda kind: kind not in ("value", "negative-zero"))
            self.printed = np.where(unreadable, np.nan, self.sheet.steps(words))

    def _where(self, test: Callable[[str], bool]) -> Bools:
        words = [slip.word for slip in self.reading.slips if test(slip.kind)]
        return np.isin(self.sheet.words, words) if words else np.zeros(self.sheet.words.shape, bool)

    @cached_property
    def wrong(self) -> Bools:
        return np.asarray(self._where(lambda kind: kind == "value") & np.isfinite(self.printed))

    @cached_property
    def not_finite(self) -> Bools:
        return self._where(lambda kind: kind == "nan-or-inf")

    @cached_property
    def broke_down(self) -> bool:
        return self.reading.crashed_in_arithmetic or bool(self.not_finite.any())

    def outside(self, forecast: Forecast, rule: Rule) -> Bools:
        low, high = rule.limits(forecast, self.sheet)
        return np.asarray((self.printed < low) | (self.printed > high))

    def breakdown_fits(self, forecast: Forecast) -> bool:
        """Whether the crash, or each line with a nan, is where the forecast has no bound."""
        lines, unbounded = self.sheet.lines, np.isinf(forecast.reach)
        return bool(unbounded.any() and np.isin(lines[self.not_finite], lines[unbounded]).all())


class Exhibits:
    """The smallest first, as far as the budget goes."""

    def __init__(self, exam: Exam, readings: list[Reading]) -> None:
        self._exam, self._readings = exam, readings
        self._made: list[Exhibit] = []
        self._spent = 0

    def __iter__(self) -> Iterator[Exhibit]:
        for index, reading in enumerate(self._readings):
            if index == len(self._made):
                if self._spent > _BUDGET:
                    return
                self._made.append(Exhibit(self._exam, reading))
                self._spent += self._made[-1].sheet.cost
            yield self._made[index]
