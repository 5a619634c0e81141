"""A generator's statements for one layout of the samples' lines."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from judge.authoring.draft_values import is_label, quoted, ruled_list_code, value_code
from judge.authoring.sample_layouts import (
    OWN,
    RAGGED,
    Block,
    Count,
    Lines,
    Part,
    SampleLayout,
    Spot,
    is_integer,
)

SIZE_NAMES = "nmkpqrstuvw"
LEAST_SIZE_BOUND = 12


class LaidSample(NamedTuple):
    """One sample, with a layout."""

    lines: Lines
    layout: SampleLayout

    def words(self, part: Part) -> list[str]:
        return [self.lines[line][at] for line, at in part.spots]


class DraftOfLines:
    """The readings all have one shape. `takes_reals` tells whether the reference reads a spot as a float."""

    def __init__(
        self,
        readings: Sequence[LaidSample],
        separator: str,
        takes_reals: Callable[[Spot], bool],
        *,
        is_narrow: bool,
    ) -> None:
        self._readings, self._takes_reals, self._is_narrow = readings, takes_reals, is_narrow
        self._lines, self._layout = readings[0]
        self._separator = "" if separator == " " else f", sep={quoted(separator)}"
        spots = sorted({spot for count in self._layout.counts for spot in count.spots})
        self._names = {
            spot: SIZE_NAMES[at] if at < len(SIZE_NAMES) else f"n{at}" for at, spot in enumerate(spots)
        }

    def statements(self) -> list[str]:
        sizes = [
            f"{name} = random.randint(1, {max(2 * self._size(spot), LEAST_SIZE_BOUND)})"
            for spot, name in self._names.items()
        ]
        blocks = [list(self._block(at, block)) for at, block in enumerate(self._layout.blocks)]
        if not self._layout.has_cases:
            return [*sizes, *(line for block in blocks for line in block)]
        body = [*sizes, *(line for block in blocks[1:] for line in block)]
        return [
            "cases = random.randint(1, 4)",
            "print(cases)",
            "for _ in range(cases):",
            *(f"    {each}" for each in body),
        ]

    def _size(self, spot: Spot) -> int:
        line, at = spot
        return (
            int(self._lines[line][at])
            if at >= 0
            else len(self._lines[line])
            if at == -1
            else len(self._lines) - line
        )

    def _count(self, count: Count) -> str:
        return count.formula.format(*(self._names[each] for each in count.spots))

    def _block(self, at: int, block: Block) -> Iterator[str]:
        before: list[str] = []
        variants = [
            ", ".join(self._part((at, variant, place), block, before) for place in range(len(parts)))
            for variant, parts in enumerate(block.variants)
        ]
        printed = (
            variants[0]
            if len(variants) == 1
            else f"*random.choice([{', '.join(f'[{each}]' for each in variants)}])"
        )
        if not block.rows:
            yield f"print({printed}{self._separator if printed else ''})"
            return
        yield from before
        yield f"for {'row' if before else '_'} in range({self._count(block.rows)}):"
        if (first := block.variants[0][:1]) and first[0].length in (Count(OWN), Count(RAGGED)):
            yield f"    length = random.randint(1, {LEAST_SIZE_BOUND // 2})"
        yield f"    print({printed}{self._separator if printed else ''})"

    def _part(self, place: tuple[int, int, int], block: Block, before: list[str]) -> str:
        """A column that has a rule is drawn whole, `before` its rows."""
        at, variant, index = place
        parts = [each.layout.blocks[at].variants[variant][index] for each in self._readings]
        part, words = parts[0], [each.words(own) for each, own in zip(self._readings, parts, strict=True)]
        if not part.length and not block.rows and part.spots[0] in self._names:
            return self._names[part.spots[0]]
        value = self._value(
            part, [word for each in words for word in each], is_single=not (part.length or block.rows)
        )
        if part.length in (Count(OWN), Count(RAGGED)):
            return f"{'length, ' if part.length == Count(OWN) else ''}*({value} for _ in range(length))"
        if part.length:
            rows = [
                [word for _, word in row]
                for own, each in zip(parts, words, strict=True)
                for _, row in groupby(zip(own.spots, each, strict=True), lambda pair: pair[0][0])
            ]
            count = self._count(part.length)
            return f"*{ruled_list_code(rows, value, count) or f'({value} for _ in range({count}))'}"
        if (
            block.rows
            and len(block.variants) == 1
            and (ruled := ruled_list_code(words, value, self._count(block.rows)))
        ):
            before.append(f"column_{index + 1} = {ruled}")
            return f"column_{index + 1}[row]"
        return value

    def _value(self, part: Part, words: list[str], *, is_single: bool) -> str:
        if not all(map(is_integer, words)) or is_label(words):
            return value_code(words, is_narrow=self._is_narrow)
        if self._takes_reals(part.spots[-1]):
            return value_code(words, is_narrow=self._is_narrow, is_real=True)
        # An integer that is no larger than a size is often bounded by it, as k is by n.
        values = [int(self._lines[line][at]) for line, at in part.spots]
        for spot, name in self._names.items() if is_single or self._is_narrow else ():
            if min(values) >= 1 and max(values) <= self._size(spot):
                return f"random.randint(1, {name})"
            if min(values) == 0 and max(values) < self._size(spot):
                return f"random.randint(0, {name} - 1)"
        return value_code(words, is_narrow=self._is_narrow)
