"""Finding inputs that take each inner value of a reference through all sizes, and each choice to a tie."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from math import floor, inf, log2, log10

from judge.cases.draw import Draw, NoValidInput
from judge.cases.sizes import fit_sizes
from judge.cases.strength import Candidate, candidates
from judge.cases.structures import clustered, on_a_grid, restructured
from judge.mutants.subjects import Run, Subject
from judge.problems.case import Case

_BATCH, _IDLE_BATCHES = 40, 4
_SIZES = (1, 2, 2, 3, 3, 4, 5, 7, 9, 17, 33)
_MOST_CELLS = 120
_EDITING_WORK = 12  # for each number
# Every decade counts within these, and every third beyond.
_USUAL_DECADES = range(-4, 5)


def _decade(size: float) -> float:
    if not 0 < size < inf:
        return -inf
    decade = floor(log10(size) + 1e-9)
    return decade if decade in _USUAL_DECADES else max(decade // 3 * 3, -60)


def _features(run: Run) -> Iterator[tuple[Hashable, float]]:
    """Each is a quantity and its level."""
    for site, seen in run.seen.items():
        yield (site, "length"), floor(log2(seen.length + 1))
        if seen.kind in ("real", "int"):
            yield (site, "most"), _decade(seen.most)
        if seen.kind == "real":
            yield (site, "least"), _decade(seen.least)
            yield (site, "all below"), _decade(-seen.high)
            yield (site, "all above"), _decade(seen.low)
    for place, gaps in run.gaps.items():
        yield (place, "ties"), min(int((gaps.distances == 0).sum()).bit_length(), 4)
        yield (place, "share"), round(4 * float((gaps.distances > 0).mean()))


class Explorer:
    """`found` holds the inputs that brought some quantity to a new level."""

    def __init__(self, draw: Draw, subject: Subject, known: Sequence[Candidate]) -> None:
        self._draw, self._subject = draw, subject
        self._levels: dict[Hashable, dict[float, Candidate]] = {}
        self.found: list[Candidate] = []
        small = sorted(known, key=lambda each: each.run.work)
        self._bases = small[: max(2 * len(small) // 3, 1)] + candidates(subject, self._of_unequal_sizes())
        self.keep(self._bases)

    def _of_unequal_sizes(self) -> list[Case]:
        draw, problem, cases = self._draw, self._subject.problem, []
        for _ in range(_BATCH if problem.has_fields else 0):
            with suppress(NoValidInput):
                sizes = fit_sizes(
                    problem, {size.name: draw.choice(_SIZES) for size in problem.sizes}, _MOST_CELLS
                )
                cases.append(draw.case(**sizes or {}))
        return cases

    def keep(self, tried: Sequence[Candidate]) -> int:
        before = len(self.found)
        for candidate in tried:
            is_new = False
            for quantity, level in _features(candidate.run):
                levels = self._levels.setdefault(quantity, {})
                is_new |= levels.setdefault(level, candidate) is candidate
            self.found += [candidate] * is_new
        return len(self.found) - before

    def parent(self) -> Candidate:
        """Half the time one that holds a record, since a step from there may set the next."""
        draw = self._draw
        if draw.integer(0, 1):
            return draw.choice(draw.choice([self._bases, self.found]))  # type: ignore[no-any-return]
        levels = self._levels[draw.choice(list(self._levels))]
        return levels[draw.choice([min, max])([each for each in levels if each > -inf] or levels)]

    def edited(self, parents: Sequence[Candidate], *, for_ties: bool = False) -> list[Case]:
        draw = self._draw
        self._subject.spent += _EDITING_WORK * sum(len(each.editable.slots) + 20 for each in parents)
        structures = [on_a_grid, on_a_grid, clustered, None] if for_ties else [None]
        cases = (restructured(draw, each.editable, draw.choice(structures)) for each in parents)
        return [each for each in cases if each]

    def explore(self, until: float) -> None:
        for_ties, idle = True, 0
        while self._levels and self._subject.spent < until and idle < _IDLE_BATCHES:
            parents = [self._draw.choice(self._bases) if for_ties else self.parent() for _ in range(_BATCH)]
            children = candidates(self._subject, self.edited(parents, for_ties=for_ties))
            idle = 0 if self.keep(children) else idle + 1
            for_ties = False
