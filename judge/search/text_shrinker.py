"""Simpler numbers in an input without fields. No integer may change, so only other seeds make it shorter."""

from collections.abc import Callable, Sequence
from decimal import Decimal

from judge.cases.editing import Editable, fitted
from judge.numerics.decimals import plain
from judge.problems.case import Case
from judge.problems.problem import Problem
from judge.search.shrinker import Shrinker
from judge.search.simpler_numbers import BOLD, GENTLE, Rewrite, complexity


class TextShrinker(Shrinker):
    def finish(self) -> None:
        for rewrite in (*BOLD, *GENTLE):
            self._simplify(rewrite, range(len(Editable(self.problem, self.case).slots)))

    def _simplify(self, rewrite: Rewrite, places: Sequence[int]) -> None:
        editable = Editable(self.problem, self.case)
        olds = {at: plain(editable.values[at]) for at in places if at < len(editable.slots)}
        wishes = {at: fitted(editable.slots[at], Decimal(rewrite(old))) for at, old in olds.items()}
        simpler = {at: new for at, new in wishes.items() if complexity(plain(new)) < complexity(olds[at])}
        if simpler and not self._try(editable.edited(simpler)) and len(places) > 1:
            self._simplify(rewrite, places[: len(places) // 2])
            self._simplify(rewrite, places[len(places) // 2 :])


def shrinker_for(problem: Problem, case: Case, test: Callable[[Case], bool]) -> Shrinker:
    return (Shrinker if problem.has_fields else TextShrinker)(problem, case, test)
