"""What an edit may do to an input that is only text: no more than the inputs seen so far have shown.

Nothing says what a number means, so it is looked at in several views: by its place from the start, from the
end, in its block of like lines, and after the last word. An edit must be usual in all of them.
"""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from decimal import Decimal
from itertools import groupby
from typing import NamedTuple

from judge.problems.case import NUMBER
from judge.problems.parser import Slot

# A row of numbers ends at a line's end, or at a sign that closes a list.
_ROW = re.compile(r"[^\n;\])]+")
_WORD = re.compile(r"[^\W\d]\w*")
_NEAR_AN_END = 3
_MOST_SLACK = 0.02
# A view with fewer numbers says nothing. In a single sample, most hold only one.
_TELLING = 3
# Values that recur this often, among so many, are a list of options and no span.
_RECURRING, _ENOUGH = 3, 12


class _Real(NamedTuple):
    start: int
    end: int
    value: Decimal
    decimals: int
    block: int
    row: int
    views: tuple[Hashable, ...]
    traits: frozenset[Hashable]  # what it shows beside its neighbours
    is_tied: bool  # to others, by a sum or a symmetry


def _order(value: Decimal, other: Decimal) -> int:
    return (value > other) - (value < other)


def _is_normalised(values: list[Decimal]) -> bool:
    """Whether they add up to 1 or 100, or their squares do, but for their rounding."""
    slack = min(sum(10.0 ** int(each.as_tuple().exponent) for each in values if each % 1), _MOST_SLACK)
    totals = (float(sum(values)) if min(values) >= 0 else 0.0, float(sum(each * each for each in values)))
    return len(values) > 1 and any(abs(total - whole) <= slack for total in totals for whole in (1, 100))


def _reals(text: str) -> Iterator[_Real]:
    rows = [found for row in _ROW.finditer(text) if (found := list(NUMBER.finditer(text, *row.span())))]
    first, word, read = 0, "", 0
    blocks = groupby(rows, lambda row: (len(row), any(match[1] for match in row)))
    for number, (_, matches) in enumerate(blocks):
        block = list(matches)
        values = [[Decimal(match[0]) for match in row] for row in block]
        columns = list(map(list, zip(*values, strict=True)))
        is_symmetric = len(block) > 1 and values == columns
        tied_columns = list(map(_is_normalised, columns))
        for down, row in enumerate(block):
            line, is_tied = first + down, is_symmetric or _is_normalised(values[down])
            for across, match in enumerate(row):
                word, read = [word, *_WORD.findall(text, read, match.start())][-1], match.end()
                if not match[1] or match[2]:  # an integer, or with an exponent
                    continue
                value, from_end = values[down][across], len(row) - 1 - across
                views = (
                    ("start", min(line, _NEAR_AN_END), min(across, 2 * _NEAR_AN_END)),
                    ("end", min(len(rows) - 1 - line, _NEAR_AN_END), min(from_end, 2 * _NEAR_AN_END)),
                    ("block", number, min(across, 2 * _NEAR_AN_END)),
                    ("word", word, min(from_end, 1)),
                    ("whole block", number),
                )
                traits: set[Hashable] = {("sign", _order(value, Decimal(0)))}
                traits |= {("left", _order(value, values[down][across - 1]))} if across else set()
                traits |= {("above", _order(value, values[down - 1][across]))} if down else set()
                traits |= {"same row"} if len(row) > 1 and values[down] in values[:down] else set()
                traits |= {"same in row"} if value in values[down][:across] else set()
                traits |= {"same in column"} if value in columns[across][:down] else set()
                tied = is_tied or tied_columns[across]
                yield _Real(
                    *match.span(), value, len(match[1]) - 1, number, line, views, frozenset(traits), tied
                )
        first += len(block)


class SeenInputs:
    def __init__(self, texts: Iterable[str]) -> None:
        seen: defaultdict[Hashable, list[_Real]] = defaultdict(list)
        for text in texts:
            for real in _reals(text):
                for view in real.views:
                    seen[view].append(real)
        seen = defaultdict(list, {view: reals for view, reals in seen.items() if len(reals) >= _TELLING})
        self._values = {view: sorted(each.value for each in reals) for view, reals in seen.items()}
        self._decimals = {view: max(each.decimals for each in reals) for view, reals in seen.items()}
        self._traits = {view: set().union(*(each.traits for each in reals)) for view, reals in seen.items()}
        self._options = {
            view: set(values)
            for view, values in self._values.items()
            if len(values) >= max(_ENOUGH, _RECURRING * len(set(values)))
        }

    def _telling(self, real: _Real) -> list[Hashable]:
        return [view for view in real.views if view in self._values]

    def slots(self, text: str) -> list[Slot]:
        """The real numbers that may change. Integers never do."""
        slots = []
        for real in _reals(text):
            views = self._telling(real)
            if real.is_tied or real.views[-1] not in views:
                continue
            low = min(real.value, max(self._values[view][0] for view in views))
            high = max(real.value, min(self._values[view][-1] for view in views))
            decimals = max(real.decimals, min(self._decimals[view] for view in views))
            listed = [self._options[view] for view in real.views if view in self._options]
            options = tuple(sorted(set.intersection(*listed) | {real.value})) if listed else ()
            if low < high:
                slots.append(
                    Slot(real.start, real.end, low, high, decimals, f"block {real.block}", real.row, options)
                )
        return slots

    def unusual(self, text: str, original: str) -> list[int]:
        """Where, in the original, an edit makes an order, a sign or a repetition never seen there."""
        return [
            old.start
            for new, old in zip(_reals(text), _reals(original), strict=True)
            if any(new.traits - old.traits - self._traits[view] for view in self._telling(new))
        ]
