"""A generator's statements for one layout of the samples' lines."""

from collections.abc import Callable, Collection, Iterator, Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from itertools import groupby
from typing import NamedTuple

from judge.authoring.draft_bounds import Slot, matched
from judge.authoring.draft_values import decimals_of, is_label, quoted, ruled_list_code, value_code
from judge.authoring.sample_layouts import (
    LINE_LENGTH,
    LINES_LEFT,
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
from judge.numerics.decimals import plain
from judge.statements.limits import Bound

SIZE_NAMES = "nmkpqrstuvw"
LEAST_SIZE_BOUND = 12

Place = tuple[int, int, int]  # a block, one of its variants, and a part of that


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
        bounds: Sequence[Bound] = (),
    ) -> None:
        self._readings, self._takes_reals, self._is_narrow = readings, takes_reals, is_narrow
        self._lines, self._layout = readings[0]
        self._separator = "" if separator == " " else f", sep={quoted(separator)}"
        spots = sorted({spot for count in self._layout.counts for spot in count.spots})
        self._names = {
            spot: SIZE_NAMES[at] if at < len(SIZE_NAMES) else f"n{at}" for at, spot in enumerate(spots)
        }
        parts = {
            (at, 0, index): part
            for at, block in enumerate(self._layout.blocks)
            for index, part in enumerate(block.variants[0])
        }
        slots = [
            Slot(
                [word for each in self._words(place) for word in each],
                part.spots[0] in self._names if part.spots else False,
            )
            for place, part in parts.items()
        ]
        self._bounds = {list(parts)[at]: bound for at, bound in matched(slots, bounds).items()}
        self._size_bounds = {
            parts[place].spots[0]: bound
            for place, bound in self._bounds.items()
            if parts[place].spots[0] in self._names and not parts[place].length
        }

    def _words(self, place: Place) -> list[list[str]]:
        at, variant, index = place
        return [each.words(each.layout.blocks[at].variants[variant][index]) for each in self._readings]

    def _span(
        self, bound: Bound, step: Decimal, low: Decimal, earlier: Collection[Spot]
    ) -> tuple[str, str] | None:
        """`low` serves if it states none. Its upper end may be one of the `earlier` sizes."""
        if isinstance(bound.low, Decimal):
            low = bound.low + step * bound.is_open[0]
        low = (low / step).to_integral_value(ROUND_CEILING) * step
        if isinstance(bound.high, Decimal):
            high = ((bound.high - step * bound.is_open[1]) / step).to_integral_value(ROUND_FLOOR) * step
            return plain(low.normalize()), plain(high.normalize())
        sizes = {each.name: self._names[spot] for spot, each in self._size_bounds.items() if spot in earlier}
        return (
            (plain(low.normalize()), sizes[bound.high] + " - 1" * bound.is_open[1])
            if bound.high in sizes
            else None
        )

    def _size_code(self, spot: Spot) -> str:
        """A stated size may be far too large for a slow reference."""
        most, bound = max(2 * self._size(spot), LEAST_SIZE_BOUND), self._size_bounds.get(spot)
        span = bound and self._span(
            bound, Decimal(1), Decimal(1), [each for each in self._names if each < spot]
        )
        if not span:
            return f"random.randint(1, {most})"
        is_small = not span[1].isdecimal() or int(span[1]) <= most
        return f"random.randint({span[0]}, {span[1] if is_small else f'min({span[1]}, {most})'})"

    def _bounded(self, bound: Bound, words: list[str], *, is_real: bool) -> str | None:
        ends = [each for each in (bound.low, bound.high) if isinstance(each, Decimal)]
        is_real = isinstance(bound.high, Decimal) and (
            is_real or any(each != each.to_integral_value() for each in ends)
        )
        decimals = decimals_of([*words, *map(plain, ends)]) if is_real else 0
        least = min(map(Decimal, words))
        low = -ends[-1] if least < 0 and ends else min(least, Decimal(1))
        if not (span := self._span(bound, Decimal(1).scaleb(-decimals), low, self._names)):
            return None
        return (
            f"real({span[0]}, {span[1]}, {decimals})" if is_real else f"random.randint({span[0]}, {span[1]})"
        )

    def statements(self) -> list[str]:
        sizes = [f"{name} = {self._size_code(spot)}" for spot, name in self._names.items()]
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
        if at == LINE_LENGTH:
            return len(self._lines[line])
        return len(self._lines) - line if at == LINES_LEFT else int(self._lines[line][at])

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

    def _part(self, place: Place, block: Block, before: list[str]) -> str:
        """A column that has a rule is drawn whole, `before` its rows."""
        at, variant, index = place
        parts = [each.layout.blocks[at].variants[variant][index] for each in self._readings]
        part, words = parts[0], self._words(place)
        if not part.length and not block.rows and part.spots[0] in self._names:
            return self._names[part.spots[0]]
        all_words = [word for each in words for word in each]
        value = self._value(part, all_words, is_single=not (part.length or block.rows))
        if (bound := self._bounds.get(place)) and not is_label(all_words):
            value = self._bounded(bound, all_words, is_real=value.startswith("real")) or value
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
