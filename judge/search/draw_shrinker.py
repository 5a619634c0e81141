"""Shrinking the draws of an input. Its generator or parser prints each smaller one, so that is legal too."""

from collections.abc import Callable, Sequence
from decimal import Decimal

from judge.drawing.editing import editable_of, fitted
from judge.drawing.plans import Drawn, Plan
from judge.drawing.sources import draws_of, source_of
from judge.numerics.decimals import plain
from judge.problems.case import Case, count_numbers
from judge.problems.input_writer import write_case
from judge.problems.problem import Problem
from judge.search.shrinker import Shrinker
from judge.search.simpler_numbers import BOLD, GENTLE, Rewrite, complexity

# A long list is cut into at most so many pieces, of which one at a time is dropped.
_PIECES = 16


class DrawShrinker(Shrinker):
    @property
    def can_cut(self) -> bool:
        return bool(self._sizes_drawn())

    def crop(self) -> None:
        for name, at in self._sizes_drawn():
            self._halve(name, at)

    def cut(self) -> None:
        self._until_stuck(self.crop, self._drop_rows)

    def finish(self) -> None:
        self._until_stuck(self.cut, self._simplify_all)

    def _drawn(self) -> Drawn | None:
        return draws_of(self.problem, self.case)

    def _printed(self, plan: Plan) -> Drawn | None:
        source = source_of(self.problem)
        return source.printed([plan])[0] if source else None

    def _sizes_drawn(self) -> list[tuple[str, int]]:
        drawn, source = self._drawn(), source_of(self.problem)
        if not drawn or not source:
            return []
        return [
            (name, at)
            for name in source.sizes_of(drawn)
            for at in range(min(len(drawn.sites[name].values), _PIECES))
        ]

    def _size(self, name: str, at: int) -> tuple[Drawn, int, int]:
        """The input, the size and its least. They are equal if that size is gone."""
        drawn = self._drawn()
        assert drawn is not None
        site = drawn.sites.get(name)
        return (
            (drawn, int(site.values[at]), int(site.lows[at]))
            if site and at < len(site.values)
            else (drawn, 0, 0)
        )

    def _try_smaller(self, case: Case | None) -> bool:
        """Simpler draws need not give a simpler text."""

        def size(each: Case) -> tuple[int, int, int, str]:
            text = write_case(self.problem, each)
            return count_numbers(self.problem, each), sum(map(text.count, "123456789")), len(text), text

        return case is not None and size(case) < size(self.case) and self._try(case)

    def _halve(self, name: str, at: int) -> None:
        """Keep the first rows: twice as many until it is enough, and then bisect."""
        drawn, enough, least = self._size(name, at)
        too_few = least - 1
        while enough - too_few > 1:
            wish = min(least + 2 * (too_few - least + 1), (too_few + enough) // 2)
            if self._try_smaller(self._printed(_with_size(drawn, name, at, wish))):
                enough = wish
            else:
                too_few = wish

    def _drop_rows(self) -> None:
        for name, at in self._sizes_drawn():
            width = self._size(name, at)[1] // 2
            while width and width * _PIECES >= self._size(name, at)[1] // 2:
                start = 0
                while start < self._size(name, at)[1]:
                    start += 0 if self._drop(name, at, start, width) else width
                width //= 2

    def _drop(self, name: str, at: int, start: int, width: int) -> bool:
        """A smaller size shows how many draws each place loses. Those are then taken from the middle."""
        drawn, size, least = self._size(name, at)
        shorter = _with_size(drawn, name, at, size - width)
        if size - width < least or not (cropped := self._printed(shorter)):
            return False
        forced = dict(shorter.forced)
        for other, site in drawn.sites.items():
            lost = len(site.values) - len(cropped.sites[other].values) if other in cropped.sites else 0
            if other != name and lost > 0:
                first = start * lost // width
                forced[other] = site.values[:first] + site.values[first + lost :]
        return self._try_smaller(self._printed(shorter._replace(forced=forced)))

    def _simplify_all(self) -> None:
        for rewrite in (*BOLD, *GENTLE):
            self._simplify(rewrite, range(len(editable_of(self.problem, self.case).slots)))

    def _simplify(self, rewrite: Rewrite, places: Sequence[int]) -> None:
        editable = editable_of(self.problem, self.case)
        olds = {at: plain(editable.values[at]) for at in places if at < len(editable.slots)}
        wishes = {at: fitted(editable.slots[at], Decimal(rewrite(old))) for at, old in olds.items()}
        simpler = {at: new for at, new in wishes.items() if complexity(plain(new)) < complexity(olds[at])}
        if simpler and not self._try_smaller(editable.edited(simpler)) and len(places) > 1:
            self._simplify(rewrite, places[: len(places) // 2])
            self._simplify(rewrite, places[len(places) // 2 :])


def _with_size(drawn: Drawn, name: str, at: int, size: int) -> Plan:
    values = list(drawn.sites[name].values)
    values[at] = size
    return drawn.changed({name: values})


def shrinker_for(problem: Problem, case: Case, test: Callable[[Case], bool]) -> Shrinker:
    return (Shrinker if problem.has_fields else DrawShrinker)(problem, case, test)
