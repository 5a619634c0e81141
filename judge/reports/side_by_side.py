"""An excerpt of an answer beside an output, with the wrong cells marked. Its size is bounded."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, compress, count, islice
from operator import ne
from typing import NamedTuple

from judge.comparison.compare import in_key_order, tidy
from judge.grading.results import Failure

_ROWS = 10
_WORDS, _WORDS_BEFORE = 8, 2
_WORD_LENGTH, _GAP_LENGTH, _LINE_LENGTH = 40, 8, 100
_LINES_BEFORE = 2
_CUT = "…"


class Piece(NamedTuple):
    text: str
    marked: bool = False


class Row(NamedTuple):
    line: int  # of the answer, from 1
    answer: list[Piece]
    output: list[Piece]


def first_words(failure: Failure) -> list[int]:
    """The place of each line's first word in the answer, and then the number of words."""
    lines = failure.answer.rstrip().split("\n")
    return list(accumulate((len(re.findall(failure.word_pattern, line)) for line in lines), initial=0))


def side_by_side(failure: Failure) -> list[Row]:
    if failure.result.mismatch is None:
        return []
    return list(_by_words(failure) if failure.wrong_words else _by_lines(failure))


def _by_words(failure: Failure) -> Iterator[Row]:
    starts = first_words(failure)
    windows = _windows(starts, failure.wrong_words)
    output = failure.output.removeprefix("\ufeff")
    if failure.answer.startswith(('{"', "{'")):
        output = in_key_order(failure.answer, output)
    sides = [_excerpts(text, failure, [words for _, words in windows]) for text in (failure.answer, output)]
    for (line, words), *both in zip(windows, *sides, strict=True):
        before = [Piece(f"{_CUT} ")] if words.start > starts[line] else []
        after = [Piece(f" {_CUT}")] if words.stop < starts[line + 1] else []
        yield Row(line + 1, *(before + pieces + after for pieces in both))


def _windows(starts: Sequence[int], wrong: Sequence[int]) -> list[tuple[int, range]]:
    """Runs of words, each within one line: around the first wrong ones, or all lines of a short answer."""
    windows: list[tuple[int, range]] = []
    shown = 0
    while len(windows) < _ROWS and (at := bisect_left(wrong, shown)) < len(wrong):
        line = bisect_right(starts, wrong[at]) - 1
        first = max(shown, starts[line], min(wrong[at] - _WORDS_BEFORE, starts[line + 1] - _WORDS))
        shown = min(first + _WORDS, starts[line + 1])
        windows.append((line, range(first, shown)))
        # Two stretches of a line are enough while later lines have wrong words too.
        if [each for each, _ in windows[-2:]] == [line, line] and wrong[-1] >= starts[line + 1]:
            shown = starts[line + 1]
    if len(starts) - 1 <= _ROWS and len(windows) < _ROWS:
        for line in set(range(len(starts) - 1)) - {line for line, _ in windows}:
            windows.append((line, range(starts[line], starts[line + 1])[:_WORDS]))
    return sorted(windows, key=lambda window: (window[0], window[1].start))


def _excerpts(text: str, failure: Failure, windows: Sequence[range]) -> Iterator[list[Piece]]:
    words, passed = re.finditer(failure.word_pattern, text), 0
    wrong = failure.wrong_words
    for window in windows:
        pieces: list[Piece] = []
        end = None
        for place, word in enumerate(
            islice(words, window.start - passed, window.stop - passed), window.start
        ):
            if end is not None:
                pieces.append(Piece(_cut(text[end : word.start()], _GAP_LENGTH).replace("\n", "↵")))
            is_wrong = bisect_right(wrong, place) > bisect_left(wrong, place)
            pieces.append(Piece(_cut(word[0], _WORD_LENGTH), is_wrong))
            end = word.end()
        passed = window.stop
        yield pieces


def _by_lines(failure: Failure) -> Iterator[Row]:
    """The words cannot be paired, or are all right: mark the line where the comparison stopped."""
    assert failure.result.mismatch is not None
    stopped_at = failure.result.mismatch.line
    first = max(stopped_at - _LINES_BEFORE, 1)
    sides = [
        tidy(text)[first - 1 :][:_ROWS] if text.strip() else [] for text in (failure.answer, failure.output)
    ]
    for offset in range(max(map(len, sides))):
        lines = [side[offset] if offset < len(side) else None for side in sides]
        start = _start_of_excerpt(lines[0] or "", lines[1] or "")
        marked = first + offset == stopped_at
        yield Row(first + offset, *([Piece(_part(line, start, marked), marked)] for line in lines))


def _start_of_excerpt(answer: str, output: str) -> int:
    """Long lines are shown from shortly before their first difference."""
    if answer == output or max(len(answer), len(output)) <= _LINE_LENGTH:
        return 0
    same = next(compress(count(), map(ne, answer, output)), min(len(answer), len(output)))
    return max(same - _LINE_LENGTH // 2, 0)


def _part(line: str | None, start: int, show_blanks: bool) -> str:
    if not line:
        return "(no such line)" if line is None else "(empty line)"
    text = (_CUT if start else "") + _cut(line[start:], _LINE_LENGTH)
    return text.replace(" ", "·").replace("\t", "→") if show_blanks else text


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + _CUT
