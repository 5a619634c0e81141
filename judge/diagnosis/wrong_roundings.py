"""Ways to round, right and wrong. Each takes values in steps, and never decreases."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from judge.diagnosis.forecasts import Forecast, TracedCase
from judge.numerics.floats import Floats
from judge.numerics.precisions import FLOAT64
from judge.text import plural

ToSteps = Callable[[Floats, Floats], Floats]  # also gets each cell's steps per unit
_FURTHER_DECIMALS = range(1, 13)


@dataclass(frozen=True)
class Rule:
    id: str  # empty for the problem's own rule
    summary: str
    rounding: ToSteps
    slack: float = 0  # in steps, for a rule that is written in several ways
    fields: tuple[str, ...] = ()  # where it holds, if there is another rule elsewhere
    elsewhere: "Rule | None" = None

    def only_in(self, fields: tuple[str, ...], elsewhere: "Rule") -> "Rule":
        summary = f"{self.summary} That holds only for {' and '.join(fields)}."
        return replace(self, summary=summary, fields=fields, elsewhere=elsewhere)

    def limits(self, forecast: Forecast, traced: TracedCase) -> tuple[Floats, Floats]:
        limits = self._limits(forecast, traced.scale)
        if self.elsewhere is None:
            return limits
        low, high = np.where(
            np.isin(traced.fields, self.fields), limits, self.elsewhere.limits(forecast, traced)
        )
        return low, high

    def _limits(self, forecast: Forecast, scale: Floats) -> tuple[Floats, Floats]:
        mid, bounded = forecast.mid, np.isfinite(forecast.reach)
        reach = np.where(bounded, forecast.reach, 0) + self.slack
        # Printed digits are read into floats too.
        margin = np.where(bounded, 8 * FLOAT64.unit * np.abs(mid), np.inf)
        return self.rounding(mid - reach, scale) - margin, self.rounding(mid + reach, scale) + margin


def _away(v: Floats, _: object = None) -> Floats:
    return np.asarray(np.copysign(np.floor(np.abs(v) + 0.5), v))


def _even(v: Floats, _: object = None) -> Floats:
    return np.asarray(np.rint(v))


def _ties_towards_zero(v: Floats, _: object) -> Floats:
    return np.asarray(np.copysign(np.ceil(np.abs(v) - 0.5), v))


def _as_printf(v: Floats, scale: Floats) -> Floats:
    """A half goes to the side where its nearest float lies."""
    rounded = np.rint(v)
    for at in np.flatnonzero(np.abs(v - rounded) == 0.5).tolist():
        rounded[at] = int(f"{v[at] / scale[at]:.{round(np.log10(scale[at]))}f}".replace(".", ""))
    return np.asarray(rounded)


_SECOND_ROUNDINGS: list[ToSteps] = [
    _away,
    _even,
    _as_printf,
    lambda v, scale: _away(v / scale * scale),
    lambda v, scale: _even(v / scale * scale),
]


def _twice(further: int, second: ToSteps, v: Floats, scale: Floats) -> Floats:
    whole = np.floor(v)
    return second(whole + np.rint((v - whole) * 10.0**further) / 10.0**further, scale)


_NUDGES: dict[str, Callable[[float, Floats, Floats], Floats]] = {
    "is added to a value's size": lambda size, v, scale: _away(v + np.sign(v) * size * scale),
    "is added to a value": lambda size, v, scale: _away(v + size * scale),
    "of a value is added to it": lambda size, v, scale: _away(v * (1 + size)),
}

TIES_TO_EVEN = Rule("ties-to-even", "Exact ties go to the even digit, not away from zero.", _even)
_TIES_AWAY = Rule("ties-away-from-zero", "Exact ties go away from zero, not to the even digit.", _away)
# Wide enough for the nudge that keeps 0.29 from becoming 0.28.
_CUT_SLACK = 1e-4
PLAIN = [
    Rule(
        "ties-upward", "Exact ties go up, so negative ones go towards zero.", lambda v, _: np.floor(v + 0.5)
    ),
    Rule("truncation", "Digits are cut off, not rounded.", lambda v, _: np.trunc(v), _CUT_SLACK),
    Rule("truncation", "Values are rounded down, not to the nearest.", lambda v, _: np.floor(v), _CUT_SLACK),
    Rule("rounded-up", "Values are rounded up, not to the nearest.", lambda v, _: np.ceil(v), _CUT_SLACK),
    Rule(
        "negatives-misrounded",
        "A half is added and the rest cut off, which rounds only positive values.",
        lambda v, _: np.trunc(v + 0.5),
    ),
    Rule(
        "flushed-to-zero",
        "Values below one step of the last decimal become 0, though from half a step they round up.",
        lambda v, _: np.where(np.abs(v) < 1, 0, _away(v)),
    ),
]
# These differ only near a tie, where any small error shows. So they come last, and need more evidence.
FINE = [
    Rule(
        "double-rounding",
        f"Values are rounded twice: first with {plural(further, 'more decimal')}.",
        partial(_twice, further, second),
    )
    for further in _FURTHER_DECIMALS
    for second in _SECOND_ROUNDINGS
]
FINE += [
    Rule("nudged-rounding", f"About 1e-{power} {how} before rounding.", partial(nudged, 10.0**-power))
    for power in range(3, 15)
    for how, nudged in _NUDGES.items()
]
FINE.append(Rule("ties-towards-zero", "Exact ties go towards zero.", _ties_towards_zero))


def own_rule(ties: str) -> Rule:
    return Rule("", "", _even if ties == "even" else _away, 1e-11 if ties == "either" else 0)


def other_ties(ties: str) -> list[Rule]:
    """The commonest mistake, which is also tried together with each of the others."""
    return {"away": [TIES_TO_EVEN], "even": [_TIES_AWAY]}.get(ties, [])
