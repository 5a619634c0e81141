"""Inputs aimed as the hunt for mutants aims them: at a reference's inner extremes, its ties and its choices."""

from collections.abc import Iterator, Sequence
from itertools import count, islice

import numpy as np

from judge.cases.draw import Draw
from judge.cases.exploring import Explorer
from judge.cases.gap_steering import Goal, steered, usual_noise
from judge.cases.strength import Candidate, candidates
from judge.mutants.subjects import Job, Subject
from judge.problems.case import Case, TextCase
from judge.problems.input_writer import write_case

_BASES, _BATCH, _GOALS = 24, 30, 8
# Observing inner values costs as much as the run itself, so only each so-manyth batch does.
_OBSERVED = 5


class Foreseen(TextCase):
    """With what the reference prints in plain floats. That is cheaper than the answer, and passes too."""

    output: str


def aimed_inputs(
    subject: Subject, seed: int, killers: Sequence[Case], ordinary: Iterator[Case]
) -> Iterator[Case | None]:
    """Endless. None is a turn that gave nothing."""
    yield from killers
    draw = Draw(subject.problem, f"aimed/{seed}")
    explorer = Explorer(draw, subject, candidates(subject, [*killers, *islice(ordinary, _BASES)]))
    for turn in count():
        yield None
        if not explorer.found:
            continue
        cases = explorer.edited([explorer.parent() for _ in range(_BATCH)], for_ties=turn % 3 == 0)
        base = explorer.parent()
        cases += filter(None, [steered(draw, base, _beside_ties(draw, base))])
        if turn % _OBSERVED == 0:
            explorer.keep(candidates(subject, cases))
        for case, run in zip(cases, subject.run(list(map(Job, cases)), with_gaps=False), strict=True):
            if run.output is not None:
                foreseen = Foreseen(write_case(subject.problem, case), case)
                foreseen.output = run.text()
                yield foreseen


def _beside_ties(draw: Draw, base: Candidate) -> list[Goal]:
    goals, places = [], list(base.run.gaps.items())
    for place, gaps in (draw.choice(places) for _ in range(_GOALS if places else 0)):
        cell = draw.integer(0, gaps.positions.size - 1)
        away = (
            usual_noise(base.subject.problem)
            * gaps.scales[cell]
            * draw.choice([1, -1])
            * 10 ** draw.integer(0, 3)
        )
        if away and np.isfinite(turning := gaps.positions[cell] - gaps.distances[cell]):
            goals.append(Goal(place, cell, turning + away, abs(away) / 4, gaps.scales[cell]))
    return goals
