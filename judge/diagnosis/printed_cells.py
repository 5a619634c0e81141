"""Outputs as arrays of cells, beside the traced cases that foretell them. Each is made when first needed."""

from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np

from judge.diagnosis.forecasts import Forecast, traced_case
from judge.diagnosis.parsed_outputs import ParsedOutput, words_of
from judge.diagnosis.wrong_roundings import Rule
from judge.grading.grader import Grader
from judge.numerics.floats import Bools

# In operations of the formula, for the failing cases and again for the passing ones. A whole suite of a
# formula without loops fits; a recurrence's longer cases are left out.
_BUDGET = 8000


class PrintedCells:
    def __init__(self, grader: Grader, parsed: ParsedOutput) -> None:
        self.parsed, self.traced = parsed, traced_case(grader, parsed.ready)
        self.printed = self.traced.answer
        if parsed.result.verdict == "RE":
            self.printed = np.full(self.traced.answer.shape, np.nan)
        elif parsed.output != parsed.ready.answer:
            words = parsed.words or words_of(grader.expected(parsed.ready.stored), parsed.output)
            # A badly spelled cell is no evidence of its value.
            unreadable = self._where(lambda kind: kind not in ("value", "negative-zero"))
            self.printed = np.where(unreadable, np.nan, self.traced.steps(words))

    def _where(self, test: Callable[[str], bool]) -> Bools:
        words = [wrong_word.word for wrong_word in self.parsed.wrong_words if test(wrong_word.kind)]
        return np.isin(self.traced.words, words) if words else np.zeros(self.traced.words.shape, bool)

    @cached_property
    def wrong(self) -> Bools:
        return np.asarray(self._where(lambda kind: kind == "value") & np.isfinite(self.printed))

    @cached_property
    def not_finite(self) -> Bools:
        return self._where(lambda kind: kind == "nan-or-inf")

    @cached_property
    def broke_down(self) -> bool:
        return self.parsed.crashed_in_arithmetic or bool(self.not_finite.any())

    def outside(self, forecast: Forecast, rule: Rule) -> Bools:
        low, high = rule.limits(forecast, self.traced)
        return np.asarray((self.printed < low) | (self.printed > high))

    def breakdown_fits(self, forecast: Forecast) -> bool:
        """Whether the crash, or each line with a nan, is where the forecast has no bound."""
        lines, unbounded = self.traced.lines, np.isinf(forecast.reach)
        return bool(unbounded.any() and np.isin(lines[self.not_finite], lines[unbounded]).all())


class PrintedCases:
    """The smallest first, as far as the budget goes."""

    def __init__(self, grader: Grader, outputs: list[ParsedOutput]) -> None:
        self._grader, self._parsed = grader, outputs
        self._made: list[PrintedCells] = []
        self._spent = 0

    def __iter__(self) -> Iterator[PrintedCells]:
        for index, parsed in enumerate(self._parsed):
            if index == len(self._made):
                if self._spent > _BUDGET:
                    return
                self._made.append(PrintedCells(self._grader, parsed))
                self._spent += self._made[-1].traced.cost
            yield self._made[index]
