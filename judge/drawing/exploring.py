"""Finding inputs that take each inner value of a reference through all sizes, and each choice to a tie."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, takewhile
from math import floor, inf, isfinite, log2, log10

from judge.drawing.draw import Draw, NoValidInput
from judge.drawing.drawn_families import plain_inputs, small_inputs
from judge.drawing.editing import DrawList, carried_out, editable_of
from judge.drawing.gap_steering import Goal, steered, usual_noise
from judge.drawing.plans import Drawn, Plan, Source
from judge.drawing.sizes import fit_sizes
from judge.drawing.sources import source_of
from judge.drawing.strength import LONGEST_INPUT, Candidate, candidates
from judge.drawing.structures import clustered, crowding, labels_of, on_a_grid, restructured, swapped_labels
from judge.mutants.probe import Gaps
from judge.mutants.runners import MutantRunner, Run
from judge.problems.case import Case
from judge.problems.input_writer import write_case

_BATCH, _IDLE_BATCHES = 40, 8
_SIZES = (1, 2, 2, 3, 3, 4, 5, 7, 9, 17, 33)
_MOST_CELLS, _SPREAD = 120, 12
_CROWDED, _MANY = range(4, 14), range(50, 61)
_NOISE = 1e-12
_NEAREST, _GOALS = 6, 8
_EDITING_WORK = 12  # for each number
# Every decade counts within these, and every third beyond.
_USUAL_DECADES = range(-4, 5)


def _decade(size: float) -> float:
    if not 0 < size < inf:
        return -inf
    decade = floor(log10(size) + 1e-9)
    return decade if decade in _USUAL_DECADES else max(decade // 3 * 3, -60)


def nearest_tie(gaps: Gaps, side: int) -> float:
    """The least distance to one side, in steps or as a share of the scale. Rounding noise does not count."""
    distances = side * gaps.distances / (1 if gaps.is_periodic else gaps.scales + _NOISE)
    return float(distances.min(where=side * gaps.distances > _NOISE * gaps.scales, initial=inf))


def _features(run: Run) -> Iterator[tuple[tuple[Hashable, Hashable], float]]:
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
        for side in (-1, 1):
            yield (place, side), _decade(nearest_tie(gaps, side))
        yield (place, "share"), round(4 * float((gaps.distances > 0).mean()))


def _lopsided(source: Source, drawn: Drawn, large: str, growth: int) -> Plan:
    lows = {name: drawn.sites[name].lows[0] for name in source.sizes_of(drawn)}
    return drawn.changed({name: [low + growth * (name == large)] for name, low in lows.items()})


class Explorer:
    """`found` holds the inputs that brought some quantity to a new level."""

    def __init__(
        self, draw: Draw, runner: MutantRunner, known: Sequence[Candidate], ordinary: Iterable[Case]
    ) -> None:
        self._draw, self.runner = draw, runner
        self._levels: dict[tuple[Hashable, Hashable], dict[float, Candidate]] = {}
        self.found: list[Candidate] = []
        self._label_size = ""
        small = sorted(known, key=lambda each: each.run.work)
        self._source = source_of(runner.problem)
        self._fresh = small_inputs(draw, self._source, _SPREAD) if self._source else iter(ordinary)
        fresh = self._of_unequal_sizes() or self._new_inputs(_BATCH)
        self._bases = small[: max(2 * len(small) // 3, 1)] + candidates(runner, fresh)
        self.keep(self._bases)

    def _new_inputs(self, count: int) -> list[Case]:
        """The first that is too long ends them, since each may take long to make."""
        problem = self.runner.problem
        return list(
            takewhile(
                lambda case: len(write_case(problem, case)) <= LONGEST_INPUT, islice(self._fresh, count)
            )
        )

    def _of_unequal_sizes(self) -> list[Case]:
        draw, problem, cases = self._draw, self.runner.problem, []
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
            if is_new:
                self.found.append(candidate)
        return len(self.found) - before

    def parent(self) -> Candidate:
        """Half the time one that holds a record, since a step from there may set the next."""
        draw = self._draw
        if draw.integer(0, 1):
            return draw.choice(draw.choice([self._bases, self.found]))  # type: ignore[no-any-return]
        levels = self._levels[draw.choice(list(self._levels))]
        return levels[draw.choice([min, max])([each for each in levels if each > -inf] or levels)]

    def nearest_to_ties(self) -> list[Candidate]:
        """Where numbers have few decimals and cannot be steered, these are the best there are."""
        records = (levels for (_, quantity), levels in self._levels.items() if quantity in (-1, 1))
        found = (sorted(each for each in levels.items() if each[0] > -inf)[:1] for levels in records)
        return [candidate for each in found for _, candidate in each][-_NEAREST:]

    def edited(self, parents: Sequence[Candidate], *, for_ties: bool = False) -> list[Case]:
        draw = self._draw
        self.runner.spent += _EDITING_WORK * sum(len(each.editable.slots) + 20 for each in parents)
        structures = [on_a_grid, on_a_grid, clustered, None] if for_ties else [None]
        edits = [restructured(draw, each.editable, draw.choice(structures)) for each in parents]
        cases = [each for each in carried_out(self.runner.problem, edits) if each]
        if self._source:  # no edit changes a size, and some generators have only their seeds
            cases += self._new_inputs(sum(not each.editable.slots for each in parents) + len(parents) // 8)
        return cases

    def with_ties(self, count: int) -> list[Case]:
        """Many labelled rows on a few points tie in ways that sparse ones never do."""
        draw, problem = self._draw, self.runner.problem
        crowded = [editable_of(problem, each) for each in self.lopsided(count * 3 // 4, _CROWDED)]
        edits = [each.edit(crowding(draw, each)) for each in crowded]
        others = [draw.choice(self._bases) for _ in range(count - len(crowded))]
        return [*filter(None, carried_out(problem, edits)), *self.edited(others, for_ties=True)]

    def lopsided(self, count: int, rows: range = _MANY) -> list[Case]:
        """Fresh inputs with about so many labelled rows, whose other sizes are least."""
        labelled = (each.editable for each in reversed(self._bases) if labels_of(each.editable))
        source, editable = self._source, next(labelled, None)
        if not source or not isinstance(editable, DrawList):
            return []
        if not self._label_size:
            plans = [_lopsided(source, editable.drawn, name, rows[-1]) for name in editable.sizes]
            grown = zip(editable.sizes, source.printed(plans), strict=True)
            labels = {name: len(labels_of(DrawList(editable.problem, each))) for name, each in grown if each}
            self._label_size = max(labels, key=labels.__getitem__, default="")
        bases = islice(plain_inputs(self._draw, source), count if self._label_size else 0)
        plans = [_lopsided(source, each, self._label_size, self._draw.choice(rows)) for each in bases]
        return list(filter(None, source.printed(plans)))

    def relabelled(self, parents: Sequence[Candidate]) -> list[Case]:
        edits = [each.editable.edit(swapped_labels(self._draw, each.editable)) for each in parents]
        return list(filter(None, carried_out(self.runner.problem, edits)))

    def beside_ties(self) -> list[Case]:
        """A known input with the gaps of one choice or rounding steered near to 0, if that works."""
        draw, base = self._draw, self.parent()
        if not base.run.gaps:
            return []
        place, gaps = draw.choice(list(base.run.gaps.items()))
        goals, nearness = [], usual_noise(self.runner.problem) * 10 ** draw.integer(0, 5)
        for cell in dict.fromkeys(draw.integer(0, gaps.positions.size - 1, _GOALS).tolist()):
            away = nearness * gaps.scales[cell] * draw.choice([1, -1])
            if away and isfinite(turning := gaps.positions[cell] - gaps.distances[cell]):
                goals.append(Goal(place, cell, turning + away, abs(away) / 4, gaps.scales[cell]))
        return list(filter(None, [steered(draw, base, goals)]))

    def explore(self, until: float) -> None:
        idle = 0
        self.keep(candidates(self.runner, self.with_ties(_BATCH if self._bases else 0)))
        while self._levels and self.runner.spent < until and idle < _IDLE_BATCHES:
            cases = self.edited([self.parent() for _ in range(_BATCH)]) + self.beside_ties()
            idle = 0 if self.keep(candidates(self.runner, cases)) else idle + 1
