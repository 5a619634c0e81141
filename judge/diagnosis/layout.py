"""Right numbers in the wrong places, or with the zeros between them left out."""

import math
from collections.abc import Callable, Iterator
from itertools import chain

import numpy as np

from judge.diagnosis.forecasts import traced_case
from judge.diagnosis.parsed_outputs import ParsedOutput, expected_of, number_in, words_of
from judge.grading.grader import Grader
from judge.grading.results import Diagnosis
from judge.numerics.floats import Floats, Objects

# Distinct numbers that must have moved, since a few can agree by chance.
_ENOUGH = 3
_PASSES_CHECKED = 20
Move = Callable[[Objects], Objects]  # gives each place its source, or -1 where anything may stand


def _transposed(block: Objects) -> Objects:
    return block.swapaxes(-1, -2).reshape(block.shape) if block.ndim > 1 else block


def _shifted(axis: int, by: int) -> Move:
    def move(block: Objects) -> Objects:
        if block.ndim < -axis:
            return block
        moved = np.roll(block, by, axis)
        moved.swapaxes(axis, 0)[0 if by > 0 else -1] = -1
        return moved

    return move


_MOVES: list[tuple[str, str, Move]] = [
    ("transposed-output", "with rows and columns swapped", _transposed),
    ("shifted-output", "one place to the right", _shifted(-1, 1)),
    ("shifted-output", "one place to the left", _shifted(-1, -1)),
    ("shifted-output", "one row late", _shifted(-2, 1)),
    ("shifted-output", "one row early", _shifted(-2, -1)),
]


class _Grid:
    """An output and its answer as numbers, with each field's words in the field's shape."""

    def __init__(self, grader: Grader, parsed: ParsedOutput) -> None:
        expected = expected_of(grader, parsed.ready)
        answers = expected.split(expected.answer)
        self.answer = np.array(list(map(number_in, answers)))
        self.printed = np.array(list(map(number_in, parsed.words or words_of(expected, parsed.output))))
        self.slack: Floats = np.array(list(map(_slack, answers)), float)
        for word, (below, above) in expected.widened.items():
            self.slack[word] *= max(below, above)
        self.blocks = [block for block in _blocks(grader, parsed) if block.size]

    def moved(self, move: Move) -> set[float] | None:
        """The numbers that this move puts where they were printed, or None if it does not fit."""
        found: set[float] = set()
        for block in self.blocks:
            places, sources = block.ravel(), move(block).ravel()
            if self._agree(places, places).all() and len(self.blocks) > 1:
                continue
            places, sources = places[sources >= 0], sources[sources >= 0]
            if not self._agree(places, sources).all():
                return None
            found.update(self.answer[sources[~self._agree(places, places)]].tolist())
        return found

    def _agree(self, places: Objects, sources: Objects) -> Objects:
        got, right = self.printed[places], self.answer[sources]
        with np.errstate(invalid="ignore"):
            close = np.abs(got - right) <= self.slack[sources] + 1e-12 * np.abs(right)
        return np.asarray(close | (np.isnan(got) & np.isnan(right)))


def _blocks(grader: Grader, parsed: ParsedOutput) -> Iterator[Objects]:
    if grader.problem is None or grader.problem.program:
        split = expected_of(grader, parsed.ready).split
        widths = [len(split(line)) for line in parsed.ready.answer.strip().split("\n")]
        words = np.arange(sum(widths))
        yield words.reshape(len(widths), -1) if len(set(widths)) == 1 and words.size else words
        return
    traced = traced_case(grader, parsed.ready)
    for node, words in zip(traced.nodes, traced.by_field(traced.words), strict=True):
        yield words.reshape(node.shape) if words.size == np.prod(node.shape) else words


def misplaced(
    grader: Grader, failures: list[ParsedOutput], passes: list[ParsedOutput]
) -> tuple[Diagnosis, ...]:
    wrong = [each for each in failures if each.words is not None and each.has("value")]
    moved: dict[tuple[str, str, Move], set[float]] = {each: set() for each in _MOVES if wrong}
    for parsed in chain(wrong, passes[:_PASSES_CHECKED]):
        if not moved:
            break
        grid = _Grid(grader, parsed)
        for each in list(moved):
            if (numbers := grid.moved(each[2])) is None:
                del moved[each]
            else:
                moved[each] |= numbers
    fits = [(id, how) for (id, how, _), numbers in moved.items() if len(numbers) >= _ENOUGH]
    return tuple(Diagnosis(id, f"The right numbers are printed {how}.") for id, how in fits[:1])


def zeros_left_out(grader: Grader, failures: list[ParsedOutput]) -> tuple[Diagnosis, ...]:
    short = [each for each in failures if each.output and each.words is None]
    if short and all(_lacks_only_zeros(grader, each) for each in short):
        return (
            Diagnosis("zeros-left-out", "The numbers are right, but some of the answer's zeros are missing."),
        )
    return ()


def _lacks_only_zeros(grader: Grader, parsed: ParsedOutput) -> bool:
    expected = expected_of(grader, parsed.ready)
    words, answers = words_of(expected, parsed.output), expected.split(expected.answer)
    if not 0 < len(words) < len(answers):
        return False
    at = 0
    for place, answer in enumerate(answers):
        right = number_in(answer)
        slack = _slack(answer) * max(expected.widened.get(place, (1,))) + 1e-12 * abs(right)
        got = number_in(words[at]) if at < len(words) else math.nan
        if words[at : at + 1] == [answer] or abs(got - right) <= (slack if right else 0):
            at += 1
        elif right != 0:
            return False
    return at == len(words)


def _slack(answer: str) -> float:
    """A step, since a tie may have gone the other way."""
    return 1.5 * 10.0 ** -len(answer.partition(".")[2]) if "." in answer else 0
