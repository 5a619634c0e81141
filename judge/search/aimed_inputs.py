"""Inputs aimed as in the hunt for mutants: at a reference's inner extremes, ties and choices."""

from collections.abc import Iterator, Sequence
from itertools import count, islice

from judge.drawing.draw import Draw
from judge.drawing.exploring import Explorer
from judge.drawing.strength import candidates
from judge.mutants.runners import Job, MutantRunner
from judge.problems.case import Case, TextCase
from judge.problems.input_writer import write_case

_BASES, _BATCH = 12, 60
# Observing inner values costs as much as the run itself, so only each so-manyth batch does.
_OBSERVED = 8


def aimed_inputs(
    runner: MutantRunner, seed: int, killers: Sequence[Case], ordinary: Iterator[Case]
) -> Iterator[Case | None]:
    """Endless. None is a turn that gave nothing."""
    draw = Draw(runner.problem, f"aimed/{seed}")
    explorer = Explorer(draw, runner, candidates(runner, [*killers, *islice(ordinary, _BASES)]), ordinary)
    for turn in count():
        yield None
        if not explorer.found:
            continue
        parents = sorted(
            (explorer.parent() for _ in range(2 * _BATCH)), key=lambda each: len(each.solved.text)
        )
        cases = explorer.edited(parents[:_BATCH], for_ties=turn % 3 == 0)
        cases += explorer.beside_ties()
        if (turn + 1) % _OBSERVED == 0:
            explorer.keep(candidates(runner, cases))
        for case, run in zip(cases, runner.run(list(map(Job, cases)), with_gaps=False), strict=True):
            if run.output is not None:
                foreseen = (
                    case if isinstance(case, TextCase) else TextCase(write_case(runner.problem, case), case)
                )
                # That is cheaper than the answer, and passes too.
                foreseen.foreseen = run.text()
                yield foreseen
