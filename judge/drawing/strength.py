"""How strong a set of inputs is: which mutants of the reference they kill."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import cast

from judge.comparison.compare import compare
from judge.comparison.expected import Expected
from judge.drawing.editing import Editable, editable_of
from judge.drawing.fairness import is_meant
from judge.errors import AuthorError, InputError
from judge.mutants.mutant import Mutant
from judge.mutants.runners import Job, MutantRunner, Run
from judge.numerics.bound_pass import BoundPass
from judge.numerics.precisions import FLOAT_TYPES, Precision
from judge.problems.case import Case
from judge.problems.input_reader import read_case
from judge.problems.problem import Problem
from judge.references.solving import solve

# A larger input would take the time of a hundred small ones.
LONGEST_INPUT = 64 << 10
_BOUND_STEP = 70  # the work of one step towards a formula's range
_MEASURING_WORK = 5e6
# So many inputs meet all the mutants, unless that overdraws the work by this much.
_ALWAYS_TRIED, _MOST_OVERDRAWN = 12, 4e6
# An answer with more distinct words says much, however many zeros pad it.
_FEW_WORDS = 4


class Candidate:
    """An input, with the reference's own run on it."""

    def __init__(self, runner: MutantRunner, case: Case, run: Run) -> None:
        self.runner, self.case, self.run = runner, case, run
        self.solved = solve(runner.problem, case)
        # Mutants run in float64, so its errors must not count as theirs.
        self._precision = runner.problem.precision if runner.problem.precision in FLOAT_TYPES else "float64"

    @cached_property
    def editable(self) -> Editable:
        return editable_of(self.runner.problem, self.case)

    def _range(self, precision: str) -> Expected | None:
        steps = BoundPass.steps_taken
        try:
            expected = self.solved.expected(cast(Precision, precision))
            is_fair = not expected.advisory and is_meant(self.solved)
        except AuthorError:
            return None
        finally:
            self.runner.spent += 2 * self.run.work + _BOUND_STEP * (BoundPass.steps_taken - steps)
        return expected if is_fair and compare(expected, self.run.text()).passed else None

    @cached_property
    def expected(self) -> Expected | None:
        """None if the input can fail no solution."""
        return self._range(self._precision)

    @cached_property
    def cleared(self) -> Expected | None:
        """The ranges with clearance. None unless each cell and choice is on its tie, or well clear of it."""
        tight = self.expected
        loose = tight and self._range(f"{self._precision} with clearance")
        if (
            not tight
            or not loose
            or tight.excused
            or len(tight.widened) > max(tight.word_count // 4, 1) + _free(tight)
        ):
            return None
        same_choices = (len(loose.paths), len(loose.others)) == (len(tight.paths), len(tight.others))
        return loose if same_choices and loose.widened.keys() <= tight.widened.keys() else None

    def job(self, mutant: Mutant) -> Job:
        return Job(self.case, mutant, self.run)

    def can_expose(self, mutant: Mutant) -> bool:
        return not self.run.seen or mutant.can_differ(self.run.seen, self.run.gaps)

    def fails(self, run: Run, *, with_clearance: bool = False) -> bool:
        if run.output == self.run.output or (expected := self.expected) is None:
            return False
        if run.output is not None and compare(expected, run.text()).passed:
            return False
        return not with_clearance or bool(
            self.cleared and (run.output is None or not compare(self.cleared, run.text()).passed)
        )


def _free(expected: Expected) -> int:
    """A number that may be written in any way always has a range."""
    return sum(expected.place(word).spelling == "any" for word in expected.widened)


def telling_first(problem: Problem, inputs: Iterable[tuple[str, str]]) -> list[Case]:
    """From families and texts: one of each family in turn, the short first, and none long or illegal."""
    turns: Counter[str] = Counter()
    ranked = []
    for family, text in sorted(inputs, key=lambda pair: len(pair[1])):
        turns[family] += 1
        with suppress(InputError):
            ranked += [(turns[family], read_case(problem, text))] if len(text) <= LONGEST_INPUT else []
    return [case for _, case in sorted(ranked, key=lambda pair: pair[0])]


def candidates(runner: MutantRunner, cases: Sequence[Case], *, observes: bool = True) -> list[Candidate]:
    """Those on which the reference ends well."""
    runs, start = list[Run](), runner.spent
    # In batches that grow, so that a slow reference is found out after a few inputs.
    while len(runs) < len(cases) and runner.spent < start + _MOST_OVERDRAWN / 2:
        batch = cases[len(runs) : len(cases) if runner.is_quick else 2 * len(runs) + 2]
        runs += runner.run(list(map(Job, batch)), observes=observes)
    pairs = zip(cases, runs, strict=False)
    return [Candidate(runner, case, run) for case, run in pairs if run.output is not None]


def series_of(mutants: Iterable[Mutant], among: Sequence[Candidate]) -> list[list[Mutant]]:
    """The strengths of each change, the gross first. One that no value comes near is no mutant at all."""
    live = [
        each
        for each in mutants
        if each.is_hunted and (each.trigger == "tie" or any(c.can_expose(each) for c in among))
    ]
    return [list(series) for _, series in groupby(live, lambda each: each.kin)]


def remove_killed(
    candidate: Candidate, survivors: list[list[Mutant]], *, with_clearance: bool = False
) -> int:
    """Take the mutants that an input kills off the survivors, and count them."""
    killed, living = 0, survivors
    while living := [each for each in living if each and candidate.can_expose(each[0])]:
        runs = candidate.runner.run([candidate.job(each[0]) for each in living], with_gaps=False)
        living = [
            each
            for each, run in zip(living, runs, strict=True)
            if candidate.fails(run, with_clearance=with_clearance)
        ]
        for series in living:
            del series[0]
        killed += len(living)
    return killed


def remove_killed_by_all(inputs: Sequence[Candidate], survivors: list[list[Mutant]], work: float) -> None:
    """In this order. Once the work is spent, an input meets only the mutants that need its size."""
    for tried, candidate in enumerate(inputs):
        spent = candidate.runner.spent
        if spent > work + _MOST_OVERDRAWN:
            return
        is_affordable = tried < _ALWAYS_TRIED or spent < work
        remove_killed(
            candidate, [each for each in survivors if each and (is_affordable or each[0].trigger == "longer")]
        )


@dataclass(frozen=True)
class Survivor:
    id: str
    file: str
    line: int
    source: str
    change: str


@dataclass(frozen=True)
class Strength:
    mutants: int
    survivors: tuple[Survivor, ...]

    @property
    def killed(self) -> int:
        return self.mutants - len(self.survivors)

    @property
    def share(self) -> float:
        return self.killed / self.mutants if self.mutants else 1


def measure(runner: MutantRunner, first: Sequence[Case], others: Sequence[Case]) -> Strength:
    """The first inputs get most of the work."""
    sure, rest = candidates(runner, first), candidates(runner, others)
    survivors = series_of(runner.mutants([each.run for each in sure + rest]), sure + rest)
    total = sum(map(len, survivors))
    remove_killed_by_all(sure, survivors, runner.spent + 4 * _MEASURING_WORK)
    remove_killed_by_all(rest, survivors, runner.spent + _MEASURING_WORK)
    lines = {
        name: source.split("\n")
        for name, source in {runner.problem.path.name: runner.problem.source, **runner.sources}.items()
    }
    listed = (
        Survivor(
            each.id,
            each.file,
            each.line,
            "".join(lines[each.file][each.line - 1 : each.line]).strip(),
            each.description,
        )
        for series in survivors
        for each in series
    )
    return Strength(total, tuple(listed))


def alike_share(answers: Sequence[Expected]) -> float:
    """Of the answers that hold the same words, or mostly one and the same word, whatever their length."""

    def likeness(expected: Expected) -> frozenset[str]:
        words = Counter(expected.split(expected.answer[:LONGEST_INPUT]))
        common = words.most_common(1) if len(words) <= _FEW_WORDS else []
        dominant = [word for word, count in common if 3 * count >= 2 * words.total()]
        return frozenset(dominant or words)

    return max(Counter(map(likeness, answers)).values(), default=0) / max(len(answers), 1)
