"""The ways in which a sample's lines may be laid out: which integers count rows, and which count words."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement
from typing import NamedTuple

from judge.comparison.tolerance import is_number

# A word's line and its place there. An integer that counts something is known by its place.
Spot = tuple[int, int]
# In place of a word's place, where the count is not written: how long the line is, or how many are left.
LINE_LENGTH, LINES_LEFT = -1, -2
Lines = Sequence[Sequence[str]]
# In place of a count's formula: each row begins with its own length, or has any length.
OWN, RAGGED = "own", "ragged"

_KEPT, _MOST_BLOCKS, _MOST_COUNTERS, _MOST_COLUMNS = 60, 14, 8, 12
# What each guess costs. The cheapest layout that the reference can read wins, so the general ones are cheap.
_BLOCK, _COLUMN, _FREE, _LABEL, _ONE, _CASES, _COUNTER_USED = 1.5, 0.5, 0.9, 0.6, 0.8, 1.0, -1.5
_MIXED = 2


class Count(NamedTuple):
    """A formula of the integers at some spots. A free count has a spot before its line."""

    formula: str
    spots: tuple[Spot, ...] = ()


class Part(NamedTuple):
    """A column, or with a count a run of like words."""

    spots: tuple[Spot, ...]
    length: Count | None = None


class Block(NamedTuple):
    """One line, or with `rows` several. Each row is one of the variants, as in a list of commands."""

    rows: Count | None
    variants: tuple[tuple[Part, ...], ...]


class SampleLayout(NamedTuple):
    cost: float = 0
    blocks: tuple[Block, ...] = ()
    counters: tuple[Spot, ...] = ()  # the single integers so far
    has_cases: bool = False  # the first line counts how often all the rest is repeated

    @property
    def counts(self) -> list[Count]:
        parts = (part for block in self.blocks for variant in block.variants for part in variant)
        return list(filter(None, [*(block.rows for block in self.blocks), *(part.length for part in parts)]))

    @property
    def score(self) -> float:
        used = {spot for count in self.counts for spot in count.spots}
        return self.cost + _COUNTER_USED * len(used.intersection(self.counters))

    @property
    def shape(self) -> object:
        """Equal for samples that are laid out alike."""

        def named(count: Count | None) -> object:
            known = (
                [self.counters.index(each) for each in count.spots if each in self.counters] if count else []
            )
            return count and (count.formula, *known)

        variants = (
            [[named(part.length) for part in each] for each in block.variants] for block in self.blocks
        )
        return repr((self.has_cases, [named(block.rows) for block in self.blocks], list(variants)))


def is_integer(word: str) -> bool:
    return bool(re.fullmatch(r"-?[0-9]{1,18}", word))


def layouts_of(lines: Lines) -> list[SampleLayout]:
    """The likeliest first."""
    ending_at: list[list[SampleLayout]] = [[SampleLayout()], *([] for _ in lines)]
    for start in range(len(lines)):
        ending_at[start] = sorted(ending_at[start], key=lambda each: each.score)[:_KEPT]
        for before in ending_at[start]:
            for end, layout in _extended(lines, start, before) if len(before.blocks) < _MOST_BLOCKS else ():
                ending_at[end].append(layout)
    return sorted([*ending_at[-1], *_with_cases(lines, ending_at)], key=lambda each: each.score)[:_KEPT]


def _with_cases(lines: Lines, ending_at: list[list[SampleLayout]]) -> Iterator[SampleLayout]:
    if len(lines) < 2 or len(lines[0]) != 1 or not is_integer(lines[0][0]) or (cases := int(lines[0][0])) < 1:
        return
    ends = (
        [len(lines)]
        if cases == 1
        else [at for at in range(3, len(lines) - cases + 2) if len(lines[at]) == len(lines[1])]
    )
    for layout in (each for end in ends for each in ending_at[end]):
        if len(layout.blocks) > 2 and all((0, 0) not in count.spots for count in layout.counts):
            yield layout._replace(cost=layout.cost + _CASES + _COUNTER_USED, has_cases=True)


def _counts(lines: Lines, counters: Sequence[Spot]) -> Iterator[tuple[int, Count, float]]:
    """Each with its value and its cost."""
    values = {(line, at): int(lines[line][at]) for line, at in counters}
    for spot, value in values.items():
        yield value, Count("{}", (spot,)), _ONE * (value == 1)
        for formula, result in (("{} - 1", value - 1), ("{} + 1", value + 1), ("2 * {}", 2 * value)):
            yield result, Count(formula, (spot,)), 1.2 + _ONE * (value == 1)
    for pair in combinations_with_replacement(values, 2):
        first, second = (values[each] for each in pair)
        if min(first, second) > 1:
            yield first * second, Count("{} * {}", pair), 2
            yield first + second, Count("{} + {}", pair), 2.5


def _extended(lines: Lines, start: int, before: SampleLayout) -> Iterator[tuple[int, SampleLayout]]:
    left = len(lines) - start
    heights: list[tuple[int, Count | None, float]] = [(1, None, 0), *_counts(lines, before.counters)]
    heights += [(left, Count("{}", ((start, LINES_LEFT),)), 2 * _FREE)] if left > 1 else []
    for height, rows, cost in heights:
        if not 1 <= height <= left:
            continue
        for variants, own_cost in _row_shapes(
            lines, range(start, start + height), before.counters, is_single=not rows
        ):
            singles = [part.spots[0] for part in variants[0] if not rows and not part.length]
            counters = (*before.counters, *_counters_among(lines, singles))[:_MOST_COUNTERS]
            yield (
                start + height,
                SampleLayout(
                    before.cost + _BLOCK + cost + own_cost, (*before.blocks, Block(rows, variants)), counters
                ),
            )


def _counters_among(lines: Lines, spots: Sequence[Spot]) -> list[Spot]:
    return [(line, at) for line, at in spots if is_integer(lines[line][at]) and int(lines[line][at]) > 0]


def _is_alike(lines: Lines, spots: Sequence[Spot]) -> bool:
    """All words, or numbers with at most a mark for missing ones."""
    words = [word for line, at in spots if not is_number(word := lines[line][at])]
    return len(words) == len(spots) or (len(set(words)) <= 1 and 2 * len(words) < len(spots))


def _columns(rows: Sequence[int], places: range) -> tuple[Part, ...]:
    return tuple(Part(tuple((row, at) for row in rows)) for at in places)


def _row_shapes(
    lines: Lines, rows: range, counters: Sequence[Spot], *, is_single: bool
) -> Iterator[tuple[tuple[tuple[Part, ...], ...], float]]:
    widths = {len(lines[row]) for row in rows}
    everything = tuple((row, at) for row in rows for at in range(len(lines[row])))
    if not is_single and all(lines[row][:1] == [str(len(lines[row]) - 1)] for row in rows):
        rest = tuple(each for each in everything if each[1])
        if rest and _is_alike(lines, rest):
            yield ((Part(rest, Count(OWN)),),), _COLUMN
    if len(widths) == 1:
        yield from (((parts,), cost) for parts, cost in _even_shapes(lines, rows, counters, is_single))
    elif 0 not in widths and _is_alike(lines, everything):
        yield ((Part(everything, Count(RAGGED)),),), 4 * _FREE
    elif 0 not in widths:
        kinds: dict[tuple[str, int], list[int]] = {}
        for row in rows:
            kinds.setdefault((lines[row][0], len(lines[row])), []).append(row)
        if len(kinds) <= _MOST_COLUMNS and not any(is_number(word) for word, _ in kinds):
            yield tuple(_columns(same, range(width)) for (_, width), same in kinds.items()), 2 * _FREE


def _even_shapes(
    lines: Lines, rows: range, counters: Sequence[Spot], is_single: bool
) -> Iterator[tuple[tuple[Part, ...], float]]:
    width = len(lines[rows[0]])
    columns = _columns(rows, range(width)) if width <= _MOST_COLUMNS else ()
    if width <= _MOST_COLUMNS and all(_is_alike(lines, each.spots) for each in columns):
        yield columns, _COLUMN * width
    for lead, trail in ((0, 0), (0, 1), (1, 0), (2, 0), (3, 0)):
        middle = tuple((row, at) for row in rows for at in range(lead, width - trail))
        if not middle or not _is_alike(lines, middle):
            continue
        front, back = _columns(rows, range(lead)), _columns(rows, range(width - trail, width))
        known = [*counters, *_counters_among(lines, [each.spots[0] for each in front if is_single])]
        counts = [
            (count, cost) for value, count, cost in _counts(lines, known) if value == width - lead - trail
        ]
        if not lead and width - trail > 1 + trail:
            counts.append((Count("{}", ((rows[0], LINE_LENGTH),)), _FREE if is_single else 2 * _FREE))
        # A column of integers before a list in which every number has a point is no part of that list.
        first, others = (
            [is_integer(lines[row][at]) for row, at in middle if (at == lead) == is_first]
            for is_first in (True, False)
        )
        mixing = _MIXED * (all(first) and len(others) > 2 and not any(others))
        for count, cost in counts:
            yield (*front, Part(middle, count), *back), cost + mixing + _LABEL * (lead + trail)
