"""What a right output looks like, as plain data.

This module and `compare` need only the standard library and `spelling`: exported checkers carry copies.
"""

import json
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from itertools import accumulate
from math import prod
from typing import Any, NamedTuple

# In place of a field's name: the word is called by its place on the line.
NUMBERED = "#"


class Place(NamedTuple):
    line: int  # from 1
    column: int  # the word's place on the line, from 0
    name: str  # such as y[2]; empty for fixed text
    decimals: int | None  # or significant digits; None for a word
    spelling: str


@dataclass(frozen=True)
class Expected:
    """Words are the pieces of text between blanks and marks, numbered from 0 through the whole output."""

    answer: str
    # [count, spans] for each run of like lines. A span is [name, shape, decimals, spelling].
    runs: Sequence[Any] = ()
    marks: str = ""
    free_spacing: bool = False
    negative_zero: bool = False
    # For a word whose accepted range is wider than the answer: steps below and above it.
    widened: dict[int, tuple[int, int]] = field(default_factory=dict)
    undecided: Sequence[int] = ()
    advisory: str | None = None
    # For each way in which the close choices can go, the ranges that then replace those in `widened`.
    paths: Sequence[dict[int, tuple[int, int]]] = ()
    excused: frozenset[int] = frozenset()  # words that nothing bounds
    excuse: str | None = None
    choices: dict[str, Sequence[str]] = field(default_factory=dict)  # of each field of words
    # Where a program's close choices change its text, what is right on each of the other paths.
    others: Sequence["Expected"] = ()
    close_choice: str = ""  # the place of the first

    def to_json(self) -> str:
        plain = {each.name: getattr(self, each.name) for each in fields(self)}
        plain |= {
            "widened": list(self.widened.items()),
            "paths": [list(each.items()) for each in self.paths],
            "excused": sorted(self.excused),
            "others": [each.to_json() for each in self.others],
        }
        return json.dumps(plain, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> "Expected":
        plain = json.loads(text)
        widened, *paths = (
            {at: tuple(steps) for at, steps in each} for each in [plain["widened"], *plain["paths"]]
        )
        plain["others"] = [cls.from_json(each) for each in plain["others"]]
        return cls(**plain | {"widened": widened, "paths": paths, "excused": frozenset(plain["excused"])})

    def split(self, text: str, most: int = -1) -> list[str]:
        for mark in self.marks:
            text = text.replace(mark, " ")
        return text.split(None, most)

    @cached_property
    def _index(self) -> tuple[list[int], list[int], list[int]]:
        """Each run's width, first word and first line."""
        widths = [sum(prod(span[1]) for span in spans) for _, spans in self.runs]
        counts = [count for count, _ in self.runs]
        words = accumulate((width * count for width, count in zip(widths, counts, strict=True)), initial=0)
        return widths, list(words), list(accumulate(counts, initial=1))

    @property
    def word_count(self) -> int:
        return self._index[1][-1]

    def first_word(self, line: int) -> int:
        widths, first_words, first_lines = self._index
        run = bisect_right(first_lines, line) - 1
        return first_words[run] + (line - first_lines[run]) * widths[run]

    def place(self, word: int) -> Place:
        widths, first_words, first_lines = self._index
        run = bisect_right(first_words, word) - 1
        row, column = divmod(word - first_words[run], widths[run])
        rest = column
        for name, shape, decimals, spelling in self.runs[run][1]:
            if rest < prod(shape):
                indices = (rest // prod(shape[axis + 1 :]) % size for axis, size in enumerate(shape))
                full = name and name + "".join(f"[{index}]" for index in indices)
                full = f"word {column + 1}" if name == NUMBERED else full
                return Place(first_lines[run] + row, column, full, decimals, spelling)
            rest -= prod(shape)
        raise IndexError(word)
