"""Mistakes that one printed word shows by itself."""

import math
import re

from judge.comparison.compare import fault
from judge.grading.grader import Grader, ReadyCase

_PLAIN = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.([0-9]*))?")
_NOT_FINITE = re.compile(r"(?i)[+-]*(nan(\(.*\))?|inf(inity)?)")
_EXPONENT = re.compile(r"[+-]?[0-9]*\.?[0-9]+\.?[eE][+-]?[0-9]+")
_COMMA = re.compile(r"-?[0-9]+,[0-9]+")
_WHOLE_PART = re.compile(r"-*([0-9]+)")
_DISTINCTIVE = 1000  # a smaller whole part would match by chance
_INTEGER_LIMITS = (2**31, 2**32, 2**63, 2**64)
_LONGEST = 400
# As %g prints: six digits.
_EXPONENT_ERROR = 1e-5

SUMMARIES = {
    "negative-zero": "A zero is printed with a minus sign",
    "wrong-decimals": "Numbers have the wrong number of decimals",
    "exponent-notation": "Numbers are printed with an exponent",
    "decimal-comma": "Numbers are printed with a comma for the point",
    "nan-or-inf": "A value overflowed, or came of 0/0 or the like",
    "saturated-integer": "A value passed through an integer too small for it",
}


def slip_of(grader: Grader, ready: ReadyCase, word: int, got: str, answer: str) -> str:
    """Sort a wrong word: a key of SUMMARIES, "value" for a well-spelled cell, or else "other"."""
    right = _PLAIN.fullmatch(answer)
    if len(got) > _LONGEST or len(answer) > _LONGEST:
        return "other"
    if grader.problem and grader.expected(ready.stored).place(word).spelling not in (
        "fixed",
        "short",
        "word",
    ):
        kind, _ = fault(grader.expected(ready.stored), word, got, answer) or ("", "")
        return {"value": kind, "negative-zero": kind, "nan": "nan-or-inf", "infinity": "nan-or-inf"}.get(
            kind, "other"
        )
    if not right:
        return "value"
    plain, decimals = _PLAIN.fullmatch(got), len(right[1] or "")
    if len(got) > 9 and _is_saturated(got, float(answer), decimals):
        return "saturated-integer"
    if not plain:
        return _malformed(grader, ready, got, float(answer), decimals)
    value, written = float(got), len(plain[1] or "")
    minus_zero = value == 0 and got[0] == "-"
    if written == decimals and not minus_zero:
        return "value"
    if grader.problem:
        kind, _ = fault(grader.expected(ready.stored), word, got, answer) or ("", "")
        return {"decimals": "wrong-decimals", "negative-zero": kind, "value": kind}.get(kind, "other")
    if minus_zero and float(answer) == 0:
        return "negative-zero"
    # An answer file states no format, so the decimals are at fault only where nothing else is.
    agrees = abs(value - float(answer)) <= 0.501 * 10.0 ** -min(written, decimals)
    matters = written < decimals or not grader.tolerance_for(ready)
    return (
        "wrong-decimals"
        if agrees and matters and (written or decimals == 0 or value == float(answer))
        else "value"
    )


def _malformed(grader: Grader, ready: ReadyCase, got: str, answer: float, decimals: int) -> str:
    if _NOT_FINITE.fullmatch(got):
        return "nan-or-inf"
    if _EXPONENT.fullmatch(got):
        agrees = math.isclose(float(got), answer, rel_tol=_EXPONENT_ERROR, abs_tol=10.0**-decimals)
        return (
            "exponent-notation" if grader.problem or (agrees and not grader.tolerance_for(ready)) else "value"
        )
    if _COMMA.fullmatch(got) and abs(float(got.replace(",", ".")) - answer) <= 1.5 * 10.0**-decimals:
        return "decimal-comma"
    return "other"


def _is_saturated(got: str, answer: float, decimals: int) -> bool:
    """Whether the word is the end of an integer type, in units or in steps, and the answer beyond it."""
    whole = _WHOLE_PART.match(got)
    ends = (limit // scale for limit in _INTEGER_LIMITS for scale in (1, 10**decimals))
    # The integer may have gone back into a float to be printed.
    return whole is not None and any(
        _DISTINCTIVE <= end < abs(answer) - 2 and abs(int(whole[1]) - end) <= 1 + end // 10**15
        for end in ends
    )
