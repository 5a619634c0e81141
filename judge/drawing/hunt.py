"""The search for inputs that kill the mutants which a suite lets live. Work bounds it, not the clock."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np

from judge.drawing.draw import Draw
from judge.drawing.exploring import Explorer
from judge.drawing.gap_steering import Goal, steered, usual_noise
from judge.drawing.strength import Candidate, candidates, remove_killed, remove_killed_by_all, series_of
from judge.mutants.mutant import LOGIC, ON_TIES, Mutant
from judge.mutants.runners import MutantRunner, Run
from judge.problems.case import Case

WORK = 17e6
# Shares of the work. The rest is for the survivors.
_EXPLORING, _TIES, _SCREENING = 0.2, 0.15, 0.12
# Labels cannot be steered, so each of the searches by chance among them gets this share on top.
_CHANCE = 0.3
_KILLERS_OF_A_TIE, _TIE_BATCH, _TIE_BATCHES = 3, 60, 24
_LOTTERY_BATCH, _LEADS, _SOME_ROWS = 12, 2, range(8, 21)
# These are many, and any input beside a tie kills most of them. So the others go first, up to this share.
_COMMON_CAUSE, _LIKELY = ("small-terms-dropped", "snapped-value", "rounded-early"), 0.8
_MOST_KEPT = 60
_TRIED, _CHILDREN, _CHECKED, _GOALS = 16, 6, 3, 12
_FEWEST_ROUNDS, _MOST_ROUNDS = 4, 10


class _Attempt(NamedTuple):
    candidate: Candidate
    run: Run  # the mutant's
    nearness: float  # the largest share of the way to a tie by which the mutant moves a gap
    goals: list[Goal]


def hunt(
    draw: Draw,
    runner: MutantRunner,
    suite: Sequence[Case],
    ordinary: Iterable[Case],
    work: float,
    progress: Callable[[float], None],
) -> list[Case]:
    """`suite` holds the inputs that are there anyway, the most telling first. `ordinary` gives more."""
    known = candidates(runner, suite)
    if not known:
        return []
    explorer = Explorer(draw, runner, known, ordinary)
    explorer.explore(runner.spent + _EXPLORING * work)
    pool = known + explorer.found
    survivors = series_of(runner.mutants([each.run for each in pool]), pool)
    progress(runner.spent / work)
    chance = _CHANCE * work if explorer.lopsided(1) else 0
    on_ties = [each[0] for each in survivors if each[0].id in ON_TIES]
    kills = _on_ties(runner, explorer.with_ties, on_ties, runner.spent + _TIES * work + chance)
    remove_killed_by_all([*kills, *known], survivors, runner.spent + _SCREENING * work)
    near = [each[0] for each in survivors if each and each[0].trigger == "near"]
    lucky = _by_lottery(explorer, near, runner.spent + chance)
    kills |= {each: 1 + remove_killed(each, survivors) for each in lucky}
    work += 2 * chance
    hunter = _Hunter(draw, runner, explorer)
    likely = [each for each in survivors if each and each[0].id not in _COMMON_CAUSE]
    for chosen, until in ((likely, _LIKELY * work), (survivors, work)):
        # Each pass takes one step down every series, so that all have their turn before the work is spent.
        while runner.spent < until and any(chosen):
            for series in chosen:
                if series and (left := until - runner.spent) > 0:
                    found = hunter.killer(series[0], runner.spent + 2 * left / sum(map(bool, chosen)))
                    if not found:
                        series.clear()
                    else:
                        series.pop(0)
                        kills[found] = kills.get(found, 0) + 1 + remove_killed(found, survivors)
                    progress(runner.spent / work)
    # Rounding breaks a tie of fractions in about 1 input of 200, so that search has work of its own.
    inexact = [each for each in on_ties if each.id == "inexact-fraction"]
    labelled = partial(explorer.lopsided, rows=_SOME_ROWS)
    kills |= _on_ties(runner, labelled, inexact, runner.spent + chance)
    kept = sorted(kills, key=kills.__getitem__, reverse=True)[:_MOST_KEPT]
    return [each.case for each in kept if each not in known]


def _on_ties(
    runner: MutantRunner, inputs: Callable[[int], list[Case]], mutants: list[Mutant], until: float
) -> dict[Candidate, int]:
    """A tie can be got wrong in many ways that one mutant stands for, so each gets several killers."""
    kills, wanted = Counter[Candidate](), dict.fromkeys(mutants, _KILLERS_OF_A_TIE)
    for _ in range(_TIE_BATCHES):
        if runner.spent > until or not any(wanted.values()):
            break
        batch = candidates(runner, inputs(_TIE_BATCH), observes=False)
        for mutant in (each for each in mutants if wanted[each] and runner.spent < until):
            found = list(islice(_killers_among(batch, mutant), wanted[mutant]))
            wanted[mutant] -= len(found)
            kills.update(found)
    return dict(kills)


def _by_lottery(explorer: Explorer, mutants: list[Mutant], until: float) -> list[Candidate]:
    """A value that comes from counts cannot be steered. Only many large inputs bring two of them close."""
    runner, kills, waiting, leads = explorer.runner, list[Candidate](), list(mutants), list[Candidate]()
    while waiting and runner.spent < until and (cases := explorer.lopsided(_LOTTERY_BATCH)):
        # Two close values often stay so when labels swap, and may then come to matter.
        batch = candidates(runner, cases + explorer.relabelled(leads * _CHILDREN), observes=False)
        leads = []
        for mutant in list(waiting):
            near = [each for each in batch if mutant.is_near(each.run.gaps)]
            if killer := next(_killers_among(near, mutant), None):
                kills.append(killer)
                waiting.remove(mutant)
            else:
                leads += near[:_LEADS]
    return kills


def _killers_among(batch: Sequence[Candidate], mutant: Mutant) -> Iterator[Candidate]:
    runs = batch[0].runner.run([each.job(mutant) for each in batch], with_gaps=False) if batch else []
    differing = [(each, run) for each, run in zip(batch, runs, strict=True) if run.output != each.run.output]
    return (each for each, run in differing[: 2 * _KILLERS_OF_A_TIE] if each.fails(run, with_clearance=True))


class _Hunter:
    def __init__(self, draw: Draw, runner: MutantRunner, explorer: Explorer) -> None:
        self._draw, self._mutant_runner, self._explorer = draw, runner, explorer
        self._noise = usual_noise(runner.problem)

    def killer(self, mutant: Mutant, until: float) -> Candidate | None:
        exposing = [each for each in self._explorer.found if each.can_expose(mutant)]
        fresh, promising = self._spread(exposing or self._explorer.found, mutant), list[_Attempt]()
        for turn in range(1, _MOST_ROUNDS + 1):
            attempts = self._attempts(mutant, fresh)
            differing = [each for each in attempts if each.run.output != each.candidate.run.output]
            for each in sorted(differing, key=lambda each: each.candidate.run.work)[:_CHECKED]:
                if each.candidate.fails(each.run, with_clearance=True):
                    return each.candidate
            promising += [each for each in attempts if each.nearness]
            promising.sort(key=lambda each: -each.nearness)
            leads = [each.candidate for each in (*differing[:2], *promising[:2])]
            if self._mutant_runner.spent > until or (turn >= _FEWEST_ROUNDS and not leads):
                break
            parents = [self._draw.choice(leads or exposing or self._explorer.found) for _ in range(_CHILDREN)]
            cases = self._explorer.edited(parents, for_ties=not leads and mutant.id in LOGIC)
            if promising:
                # The nearest is often an extreme input, which has no room to be steered.
                base = promising.pop(0 if turn % 2 else self._draw.integer(0, len(promising) - 1))
                cases += filter(None, [steered(self._draw, base.candidate, base.goals)])
            fresh = candidates(self._mutant_runner, cases, observes=False)
        return None

    def _spread(self, exposing: list[Candidate], mutant: Mutant) -> list[Candidate]:
        """Evenly over the sizes of the value that the mutant changes, and those nearest to each tie."""

        def size(candidate: Candidate) -> float:
            seen = candidate.run.seen.get(mutant.watched)
            return 0 if seen is None else seen.most

        ordered = sorted(exposing, key=size)
        spread = [ordered[turn * (len(ordered) - 1) // (_TRIED - 1)] for turn in range(_TRIED)]
        return list(dict.fromkeys(spread + self._explorer.nearest_to_ties()))

    def _attempts(self, mutant: Mutant, fresh: list[Candidate]) -> list[_Attempt]:
        exposing = [each for each in fresh if each.can_expose(mutant)]
        attempts = []
        for candidate, run in zip(
            exposing, self._mutant_runner.run([each.job(mutant) for each in exposing]), strict=True
        ):
            ranked = sorted(self._goals(candidate.run, run), key=lambda pair: -pair[0])[:_GOALS]
            attempts.append(
                _Attempt(candidate, run, ranked[0][0] if ranked else 0, [goal for _, goal in ranked])
            )
        return attempts

    def _goals(self, right: Run, wrong: Run) -> Iterator[tuple[float, Goal]]:
        """Where a gap's turning point would lie between the reference's value and the mutant's."""
        for place, gaps in right.gaps.items():
            moved = wrong.gaps[place].positions[: gaps.positions.size] if place in wrong.gaps else np.zeros(0)
            positions, scales, distances = (each[: moved.size] for each in (*gaps[:2], gaps.distances))
            with np.errstate(all="ignore"):
                shifts, noise = moved - positions, self._noise * scales
                # A choice that the mutant turns already has made no difference.
                is_usable = (
                    (np.abs(shifts) > 2 * noise)
                    & (np.abs(distances) > noise)
                    & (distances * (distances + shifts) > 0)
                )
                nearness = np.where(is_usable & np.isfinite(shifts), np.abs(shifts / distances), 0)
            for index in np.argsort(-nearness, kind="stable")[:_GOALS].tolist():
                if nearness[index]:
                    away = max(min(abs(shifts[index]), abs(distances[index])) / 8, 1.2 * noise[index])
                    away = float(f"{away:.0e}")  # the same on every machine
                    goal = positions[index] - distances[index] - np.sign(shifts[index]) * away
                    yield (
                        float(f"{min(nearness[index], 1):.2g}"),
                        Goal(place, index, goal, away / 4, scales[index]),
                    )
