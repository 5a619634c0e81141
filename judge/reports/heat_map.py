"""Where in an output the wrong cells lie, as a grid of bounded size."""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass
from itertools import groupby, pairwise

from judge.grading.results import Failure
from judge.reports.side_by_side import first_words

_MOST_ROWS, _MOST_COLUMNS = 24, 64
LEVELS = 4


@dataclass(frozen=True)
class HeatMap:
    lines: int
    width: int  # words on the longest line
    rows: int
    columns: int
    # SVG paths with one unit for each square: first of those with no wrong cell, then by rising share.
    paths: list[str]


def heat_map(failure: Failure) -> HeatMap | None:
    if not failure.wrong_words:
        return None
    lines = list(pairwise(first_words(failure)))
    width = max(end - start for start, end in lines)
    rows, columns = min(len(lines), _MOST_ROWS), min(width, _MOST_COLUMNS)
    edges = [-(-column * width // columns) for column in range(columns + 1)]
    cells: Counter[tuple[int, int]] = Counter()
    wrong: Counter[tuple[int, int]] = Counter()
    for number, (start, end) in enumerate(lines):
        row = number * rows // len(lines)
        for column, (left, right) in enumerate(pairwise(edges)):
            low, high = start + left, min(start + right, end)
            if low >= high:
                break
            cells[row, column] += high - low
            wrong[row, column] += bisect_left(failure.wrong_words, high) - bisect_left(
                failure.wrong_words, low
            )
    # Rounded up, so that one wrong cell among thousands still shows.
    levels = {square: -(-LEVELS * wrong[square] // count) for square, count in cells.items()}
    paths = [""] * (LEVELS + 1)
    for row in range(rows):
        column = 0
        for level, run in groupby(levels.get((row, each)) for each in range(columns)):
            length = len(list(run))
            if level is not None:
                paths[level] += f"M{column} {row}h{length}v1h-{length}z"
            column += length
    return HeatMap(len(lines), width, rows, columns, paths)
