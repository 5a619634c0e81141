"""The rules of the ICPC format's default output validator, and its flags."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from math import inf

from judge.comparison.compare import Comparison, Mismatch, quoted
from judge.comparison.tolerance import Tolerance, compare_tokens

_TOLERANCES = {
    "float_tolerance": ("absolute", "relative"),
    "float_absolute_tolerance": ("absolute",),
    "float_relative_tolerance": ("relative",),
}
_OTHER_SPACE = re.compile(r"[^\S \t\n\r\f\v]")


@dataclass(frozen=True)
class TokenRules:
    tolerance: Tolerance
    case_sensitive: bool
    space_change_sensitive: bool

    @classmethod
    def from_flags(cls, flags: Sequence[str]) -> "TokenRules":
        """Raises ValueError."""
        tolerances: dict[str, float] = {}
        words = iter(flags)
        for flag in words:
            if flag in _TOLERANCES:
                tolerances |= dict.fromkeys(_TOLERANCES[flag], _tolerance(flag, next(words, "")))
            elif flag not in ("case_sensitive", "space_change_sensitive"):
                raise ValueError(f"the default output validator has no flag {quoted(flag)!r}")
        return cls(Tolerance(**tolerances), "case_sensitive" in flags, "space_change_sensitive" in flags)

    def compare(self, answer: str, output: str) -> Comparison:
        # Only ASCII blanks part tokens here.
        answer, output = (
            _OTHER_SPACE.sub(lambda match: ascii(match[0])[1:-1], each) for each in (answer, output)
        )
        result = compare_tokens(
            answer, output, self.tolerance, ignore_case=not self.case_sensitive, whole_tokens=True
        )
        if not result.passed or not self.space_change_sensitive:
            return result
        for number, (got, right) in enumerate(zip_longest(output.split("\n"), answer.split("\n")), 1):
            if got is None or right is None or re.sub(r"\S+", "#", got) != re.sub(r"\S+", "#", right):
                shown = ("" if line is None else quoted(repr(line)) for line in (got, right))
                message = "the spaces or line breaks differ, and the package is space_change_sensitive"
                return Comparison("WA", Mismatch("spacing", message, number, "", next(shown), next(shown)))
        return result


def _tolerance(flag: str, text: str) -> float:
    try:
        if 0 <= float(text) < inf:
            return float(text)
    except ValueError:
        pass
    raise ValueError(f"{flag} needs a number after it, 0 or more, and has {quoted(text)!r}")
