"""A mutant: the reference with one mistake in it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from judge.mutants.probe import Gaps, Seen
from judge.problems.problem import Mistake

# When a mutant can differ from the reference at all: where the watched value is above its strength, below
# it, or small enough for it to count in a sum; where a loop is longer; on an exact tie; or where two
# compared values are nearer than its strength.
Trigger = Literal["always", "above", "below", "added", "longer", "tie", "near"]
_LOST_IN_A_SUM = 1e-13

_MAXIMUM = "Before exp, subtract the largest of the values that enter the sum."
_COMPARE = "Check that step of your solution."
# The likelier first. Those up to `float32` change the logic.
FIXES = {
    "missing-maximum": _MAXIMUM,
    "maximum-starts-at-zero": _MAXIMUM,
    "maximum-over-masked": _MAXIMUM,
    "maximum-of-matrix": _MAXIMUM,
    "value-ignored": "Use it where the statement does.",
    "wrong-sign": "Check each + and - beside it against the statement.",
    "truncated-to-integer": "Read and hold it as a floating-point number.",
    "zero-taken-for-missing": "0 is a legal value there, and means 0.",
    "first-value-for-all": "Use each row's own value.",
    "wrong-comparison": "Check what the statement says of equal values.",
    "wrong-tie-rule": "Check which of equal values the statement takes, or where it rounds a half.",
    "off-by-one": "Check where that count or index starts and ends.",
    "wrong-constant": "Check that factor or power against the statement.",
    "wrong-start": "Check the value that it has before the first step.",
    "updated-too-early": "Work out all the new values from the old ones, and only then replace those.",
    "dropped-condition": "Apply the statement's condition there.",
    "wrong-axis": "Check which axis that step runs along.",
    "wrong-function": _COMPARE,
    "dropped-term": _COMPARE,
    "wrong-operator": _COMPARE,
    "dropped-element": "Use every element, the first and the last too.",
    "dropped-step": _COMPARE,
    "size-limit": "Look for a buffer or a loop's limit that is smaller than the statement's bounds.",
    "float32": "",  # it depends on the language
    "truncated-constant": "Use the constant with all its digits.",
    "extra-epsilon": "Add no safety margin: test for exactly 0 where a division needs it.",
    "clamped-value": "Do not clamp it: legal inputs go beyond that.",
    "small-terms-dropped": "Keep every term: small ones add up, and can turn a rounding.",
    "small-value-shortcut": "Call the function for small values too.",
    "snapped-value": "Do not move a value to the nearest whole number.",
    "rounded-early": "Round only what you print, and compute on with the full value.",
    "truncation": "",
    "weak-mask": "A legal value can outweigh a finite stand-in for infinity. Leave masked values out.",
    "expanded-square": "Subtract first and square then: expanding the square cancels its digits.",
    "inexact-fraction": "Compare fractions exactly: in floats, rounding decides between equal ones.",
    "narrow-integer": "Hold it in a 64-bit integer.",
}
# They show where two values are equal.
ON_TIES = ("wrong-comparison", "wrong-tie-rule", "inexact-fraction")
LOGIC = tuple(FIXES)[: list(FIXES).index("float32")]


class Change(NamedTuple):
    """In `code`, `$name(` calls a function of `faults`, and `$c` is the strength."""

    sites: tuple[int, ...]
    code: str


@dataclass(frozen=True)
class Mutant:
    id: str
    file: str
    line: int
    old: str = ""
    change: Change | None = None
    strength: Any = None
    trigger: Trigger = "always"
    watched: int = 0
    mistakes: tuple[Mistake, ...] = ()  # the author's, in place of a change
    is_hunted: bool = field(default=True, compare=False)  # the other strengths only serve a diagnosis

    @property
    def kin(self) -> object:
        """The same for all strengths of one change."""
        return self.change, self.mistakes

    @property
    def description(self) -> str:
        if self.change is None:
            return f"the known mistake {self.id}"
        new = self.change.code.replace("$c,", f"{self.strength!r},").replace("($c)", repr(self.strength))
        return f"`{new.replace('$', '')}` for `{self.old}`"

    def _on_its_line(self, gaps: Mapping[str, Gaps]) -> list[Gaps]:
        return [each for place, each in gaps.items() if int(place.split(":")[1]) == self.line]

    def is_near(self, gaps: Mapping[str, Gaps]) -> bool:
        """Whether two values that it compares differ, but by less than its strength."""
        sizes = (abs(each.distances) for each in self._on_its_line(gaps))
        return any(((each > 0) & (each < self.strength)).any() for each in sizes)

    def can_differ(self, seen: Mapping[int, Seen], gaps: Mapping[str, Gaps]) -> bool:
        """Judged from the reference's own run on an input."""
        if self.change is None:
            return True
        if self.trigger == "tie":
            return any(not each.distances.all() for each in self._on_its_line(gaps))
        if self.trigger in ("always", "near") or (values := seen.get(self.watched)) is None:
            return self.trigger in ("always", "near")
        if self.trigger == "longer":
            return bool(values.length > self.strength)
        if self.trigger == "above":
            return bool(values.most > self.strength)
        if self.trigger == "added":
            return bool(values.has_zero or values.least * _LOST_IN_A_SUM < self.strength)
        return bool(values.least < self.strength)
