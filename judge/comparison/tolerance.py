"""Comparing with a plain answer file, where no problem is declared and so no range can be derived."""

import re
from dataclasses import dataclass
from decimal import Context, Decimal
from itertools import compress, count, islice
from operator import ne

from judge.comparison.compare import Comparison, Mismatch, quoted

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
    wanted = answer.split()
    got = output.split(None, len(wanted))
    differing = compress(count(), map(ne, got, wanted))
    wrong = tuple(word for word in differing if not tolerance.accepts(got[word], wanted[word]))
    if not wrong and len(got) == len(wanted):
        return Comparison("AC")
    word = wrong[0] if wrong else min(len(got), len(wanted))
    text = output if word < len(got) else answer
    start = next(islice(re.finditer(r"\S+", text), word, None)).start()
    column = len(text[text.rfind("\n", 0, start) + 1 : start].split()) + 1
    kind = "value" if wrong else "missing" if len(got) < len(wanted) else "extra"
    message = {"value": "wrong value", "missing": "the output ends too early", "extra": "the output goes on"}[
        kind
    ]
    shown = ("".join(map(quoted, each[word : word + 1])) for each in (got, wanted))
    mismatch = Mismatch(
        kind, message, text.count("\n", 0, start) + 1, f"token {column}", next(shown), next(shown), None, word
    )
    return Comparison("WA", mismatch, wrong if len(got) == len(wanted) else ())
