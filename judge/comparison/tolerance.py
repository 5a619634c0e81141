"""Comparing with a plain answer file, where no problem is declared and so no range can be derived."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from decimal import Context, Decimal
from itertools import accumulate

from judge.comparison.compare import Comparison, Mismatch, differing_lines, differing_words, quoted
from judge.spelling import ANY, INNER

_MAX_LENGTH = 2000
_EXACT = Context(prec=30_000)


def is_number(token: str) -> bool:
    return len(token) <= _MAX_LENGTH and ANY.fullmatch(token) is not None


@dataclass(frozen=True)
class Tolerance:
    """Tokens must be equal, or numbers within either tolerance where one is given."""

    absolute: float | None = None
    relative: float | None = None

    def __bool__(self) -> bool:
        return self.absolute is not None or self.relative is not None

    def __str__(self) -> str:
        kinds = {"absolute": self.absolute, "relative": self.relative}
        given = [f"{value:g} {kind}" for kind, value in kinds.items() if value is not None]
        return f"with a tolerance of {' or '.join(given)}" if given else "with no tolerance"

    def accepts(self, got: str, answer: str) -> bool:
        if not self or not (is_number(got) and is_number(answer)):
            return False
        return _EXACT.subtract(Decimal(got), Decimal(answer)).copy_abs() <= self.around(Decimal(answer))

    def accepts_inside(self, got: str, answer: str) -> bool:
        """Also the numbers inside a token such as x=1.5,2.5."""
        if not self or is_number(answer):
            return self.accepts(got, answer)
        ours, theirs = (re.split(f"({INNER})", each) for each in (answer, got))
        pairs = zip(theirs[1::2], ours[1::2], strict=False)
        return ours[::2] == theirs[::2] and all(self.accepts(*pair) for pair in pairs)

    def around(self, answer: Decimal) -> Decimal:
        absolute, relative = (Decimal(repr(each or 0)) for each in (self.absolute, self.relative))
        return max(absolute, _EXACT.multiply(relative, answer.copy_abs()))


def compare_tokens(
    answer: str, output: str, tolerance: Tolerance, *, ignore_case: bool = False, whole_tokens: bool = False
) -> Comparison:
    accepts = tolerance.accepts if whole_tokens else tolerance.accepts_inside
    starts = _line_starts(answer)
    stretches = differing_lines(answer, output, _split, lambda line: starts[line - 1])
    surplus = 0
    if stretches is None:
        stretches = [(0, got := output.split(None, starts[-1]), answer.split())]
        surplus = len(got) - starts[-1]
        starts = _line_starts(output if surplus > 0 else answer)
    wrong = [each for each in differing_words(stretches) if not accepts(*each[1:])]
    if ignore_case:  # of ASCII letters alone
        wrong = [each for each in wrong if each[1].encode().lower() != each[2].encode().lower()]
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
