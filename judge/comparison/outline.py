"""What an output may be when close choices decide which words it has, as in a list of those above a limit.

Exported checkers carry this, so it needs only the standard library.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import isclose

from judge.spelling import ANY


@dataclass(frozen=True)
class Outline:
    """An output holds the words of `shortest` in order, and only words of `longest`, but for a few."""

    shortest: Sequence[str]
    longest: Sequence[str]
    texts: Sequence[str]  # all words that are no numbers
    abs_tol: float
    rel_tol: float
    most_missing: int = 0
    most_extra: int = 0

    def fits(self, words: Sequence[str]) -> bool:
        if len(words) > len(self.longest) + self.most_extra:
            return False
        texts = set(self.texts)
        if not all(word in texts or ANY.fullmatch(word) for word in words):
            return False
        return self.missing(words) <= self.most_missing and self.extra(words) <= self.most_extra

    def missing(self, words: Sequence[str]) -> int:
        return len(self.shortest) - self._shared(words, self.shortest)

    def extra(self, words: Sequence[str]) -> int:
        return len(words) - self._shared(words, self.longest)

    def _shared(self, words: Sequence[str], known: Sequence[str]) -> int:
        """The length of the longest common subsequence. Each bit of `row` stands for one known word."""
        places: dict[str, int] = {}
        for at, word in enumerate(known):
            places[word] = places.get(word, 0) | 1 << at
        reals = [word for word in places if _is_real(word)]
        everywhere = row = (1 << len(known)) - 1
        for word in words:
            matches = places.get(word, 0)
            for other in reals if not matches and ANY.fullmatch(word) else ():
                if self._are_close(word, other):
                    matches |= places[other]
            row = ((row + (row & matches)) | (row & ~matches)) & everywhere
        return len(known) - bin(row).count("1")

    def _are_close(self, word: str, known: str) -> bool:
        """A tie in the last decimal may go either way."""
        step = 0.0 if "e" in known.lower() else 10.0 ** -len(known.partition(".")[2])
        is_tie = len(word.partition(".")[2]) == len(known.partition(".")[2])
        return isclose(float(word), float(known), rel_tol=self.rel_tol, abs_tol=self.abs_tol) or (
            is_tie and abs(float(word) - float(known)) < 1.5 * step
        )


def _is_real(word: str) -> bool:
    return bool(ANY.fullmatch(word)) and not word.lstrip("+-").isdigit()
