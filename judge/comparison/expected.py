"""What a right output looks like, as plain data.

Exported checkers carry this module, `outline` and `compare`, so they need only `spelling` beside them.
"""

import json
import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field, fields
from functools import cached_property
from itertools import accumulate
from math import prod
from typing import Any, NamedTuple

from judge.comparison.outline import Outline
from judge.spelling import INNER

# In place of a field's name: the word is called by its place on the line.
NUMBERED = "#"
# With less than this share of its cases judged, a solution gets no verdict.
ENOUGH_JUDGED = 0.5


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
    # Words that are no evidence: nothing bounds them, or their range in `widened` rivals their value.
    excused: frozenset[int] = frozenset()
    excuse: str | None = None
    choices: dict[str, Sequence[str]] = field(default_factory=dict)  # of each field of words
    # Where a program's close choices change its text, what is right on each of the other paths.
    others: Sequence["Expected"] = ()
    close_choice: str = ""  # the place of the first
    outline: "Outline | None" = None  # for the paths with other words, where they are too many to list
    # A looser expectation. An output that fits only this one gets no verdict, for the reason in `doubt`.
    doubted: "Expected | None" = None
    doubt: str = ""
    cuts_words: bool = False  # a number inside a word is a word of its own
    # The reference may have printed a short number in full, so a neighbour with all its digits passes too.
    may_be_in_full: bool = False
    untraced: str = ""  # why the ranges come from nudged inputs
    error_share: float = 0  # how ill-conditioned a traced program is on this input

    def to_json(self) -> str:
        plain = {each.name: getattr(self, each.name) for each in fields(self)}
        plain |= {
            "widened": list(self.widened.items()),
            "paths": [list(each.items()) for each in self.paths],
            "excused": sorted(self.excused),
            "others": [each.to_json() for each in self.others],
            "outline": self.outline and asdict(self.outline),
            "doubted": self.doubted and self.doubted.to_json(),
        }
        return json.dumps(plain, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> "Expected":
        plain = json.loads(text)
        widened, *paths = (
            {at: tuple(steps) for at, steps in each} for each in [plain["widened"], *plain["paths"]]
        )
        plain["others"] = [cls.from_json(each) for each in plain["others"]]
        plain["outline"] = plain["outline"] and Outline(**plain["outline"])
        plain["doubted"] = plain["doubted"] and cls.from_json(plain["doubted"])
        return cls(**plain | {"widened": widened, "paths": paths, "excused": frozenset(plain["excused"])})

    @property
    def word_pattern(self) -> str:
        letter = f"[^\\s{re.escape(self.marks)}]"
        return f"{INNER}|(?:(?!-?[0-9]){letter})+" if self.cuts_words else f"{letter}+"

    def split(self, text: str, most: int = -1) -> list[str]:
        if self.cuts_words:
            text = re.sub(INNER, r" \g<0> ", text)
        for mark in self.marks:
            text = text.replace(mark, " ")
        return text.split(None, most)

    def with_words(self, change: Callable[[str], str]) -> str:
        """The answer, with each word changed in turn."""
        return re.sub(self.word_pattern, lambda match: change(match[0]), self.answer)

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

    @property
    def judged(self) -> float:
        return judged_share(self.answer, self.advisory, len(self.excused))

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


def judged_share(answer: str, advisory: "str | None", excused: int) -> float:
    """How much of a case is evidence. Fixed text is none, so only the answer's numbers count."""
    if advisory:
        return 0
    return 1 - excused / max(len(re.findall(INNER, answer)), excused) if excused else 1
