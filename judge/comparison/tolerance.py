"""Comparing with a plain answer file, where no problem is declared and so no range can be derived."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from decimal import Context, Decimal
from itertools import accumulate

from judge.comparison.compare import Comparison, Mismatch, differing_lines, differing_words, quoted

# Exponents are kept short, so that 1e999999999 is a word and costs nothing.
_NUMBER = re.compile(r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]{1,4})?")
_MAX_LENGTH = 2000
_EXACT = Context(prec=30_000)


@dataclass(frozen=True)
class Tolerance:
    """Tokens must be equal, or numbers within either tolerance where one is given."""

    absolute: float | None = None
    relative: float | None = None

    def accepts(self, got: str, answer: str) -> bool:
        if self.absolute is None and self.relative is None:
            return False
        if not all(len(each) <= _MAX_LENGTH and _NUMBER.fullmatch(each) for each in (got, answer)):
            return False
        absolute, relative = (Decimal(repr(each or 0)) for each in (self.absolute, self.relative))
        limit = max(absolute, _EXACT.multiply(relative, Decimal(answer).copy_abs()))
        return _EXACT.subtract(Decimal(got), Decimal(answer)).copy_abs() <= limit


def compare_tokens(answer: str, output: str, tolerance: Tolerance) -> Comparison:
    starts = _line_starts(answer)
    stretches = differing_lines(answer, output, _split, lambda line: starts[line - 1])
    surplus = 0
    if stretches is None:
        stretches = [(0, got := output.split(None, starts[-1]), answer.split())]
        surplus = len(got) - starts[-1]
        starts = _line_starts(output if surplus > 0 else answer)
    wrong = [each for each in differing_words(stretches) if not tolerance.accepts(*each[1:])]
    if wrong:
        kind, message, (word, printed, right) = "value", "wrong value", wrong[0]
    elif surplus > 0:
        kind, message, word, printed, right = "extra", "the output goes on", len(got) - 1, got[-1], ""
    elif surplus < 0:
        kind, message, word, printed = "missing", "the output ends too early", len(got), ""
        right = stretches[0][2][word]
    else:
        return Comparison("AC")
    line = bisect_right(starts, word)
    cell = f"token {word - starts[line - 1] + 1}"
    mismatch = Mismatch(kind, message, line, cell, quoted(printed.strip()), quoted(right), None, word)
    return Comparison("WA", mismatch, () if surplus else tuple(word for word, _, _ in wrong))


def _split(text: str, most: int) -> list[str]:
    return text.split(None, most)


def _line_starts(text: str) -> list[int]:
    """The number of each line's first token, and then the number of tokens."""
    return list(accumulate((len(line.split()) for line in text.split("\n")), initial=0))
