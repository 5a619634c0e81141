"""The text of a traced number, as `format` and `repr` give it."""

import math
import re
from collections.abc import Callable
from decimal import ROUND_HALF_DOWN, ROUND_HALF_EVEN, ROUND_HALF_UP, Context, Decimal, localcontext
from fractions import Fraction
from functools import cache, partial
from typing import Any, NamedTuple

from judge.numerics.ball import Ball
from judge.numerics.ranges import SAFETY
from judge.numerics.reals import UNKNOWN, NoValue, Real, Reals
from judge.spelling import FULL_DECIMALS, FULL_DIGITS, FULL_SHARE
from judge.tracing.choices import SCALING_ROUNDINGS, Traced, at_side, is_read
from judge.tracing.state import run
from judge.tracing.tape import MOST_WORK, settle

# `mid` is itself up to one radius from the true value.
_RADII = SAFETY + 1
# A number that nothing bounds is shown as this many times its size, which the judge knows as such.
_UNBOUNDED = 1000
# All the digits of a float are seldom right anyway, so they get less of the work.
_WORK_FOR_ALL_DIGITS = MOST_WORK // 8
_ENOUGH_BITS = 100
# Another method may lose so many times more than the reference's own does.
_FULL_RADII = 100
_SPEC = re.compile(r".*?(?P<hash>#?)\d*[,_]?(?:\.(?P<digits>\d+))?(?P<type>[a-zA-Z%]?)", re.DOTALL)


class Style(NamedTuple):
    spelling: str  # one of those in `judge.spelling`
    digits: int
    scale: float = 0  # steps in a unit, where they are fixed

    @property
    def is_full(self) -> bool:
        return self.digits >= (FULL_DECIMALS if self.scale else FULL_DIGITS)


ALL_DIGITS = Style("any", 17)


class Printed(str):
    """A number's text. `float` reads it back as that very number, rounded if the text was."""

    number: Any
    decimals: int | None

    @classmethod
    def of(cls, text: str, number: Traced, decimals: int | None) -> "Printed":
        made = cls(text)
        made.number, made.decimals = number, decimals
        return made

    def read_back(self) -> Any:
        return self.number if self.decimals is None else round(self.number, self.decimals)


@cache
def style_of(spec: str) -> Style:
    match = _SPEC.fullmatch(spec)
    kind, given = (match["type"].lower(), match["digits"]) if match else ("", None)
    digits = int(given or 6)
    if kind in ("f", "%"):
        return Style("fixed", digits, 10.0 ** min(digits + 2 * (kind == "%"), 300))
    if kind == "e":
        return Style("e", digits + 1)
    if kind or given:
        return Style("#g" if match and match["hash"] else "g", max(digits, 1))
    return ALL_DIGITS


def distance(x: Traced) -> float:
    """How far from `mid` a sound program's number may be when it is rounded for print."""
    size = abs(x.mid)
    reach = _RADII * x.radius + SCALING_ROUNDINGS * run.unit * size
    if not reach <= _UNBOUNDED * max(size, 1):
        run.heed_fault()
        return _UNBOUNDED * max(size, 1)
    return reach + max(run.request.abs_tol, run.request.rel_tol * size)


def _as_fraction(reals: Reals, value: Real) -> Fraction | NoValue:
    if not isinstance(value, Ball):
        return value if isinstance(value, NoValue) else Fraction(value)
    if value.magnitude < -1100 or (reals.last and value.sign is None and value.magnitude < -_ENOUGH_BITS):
        return Fraction(0)
    if value.magnitude > 1100 or value.radius << _ENOUGH_BITS > abs(value.mid):
        return UNKNOWN
    # Short of the radius, so that a ball which hugs a tie is taken for it.
    near = value.mid * Fraction(2) ** value.exponent
    return Fraction(Context(prec=28).divide(near.numerator, near.denominator))


def true_value(x: Traced, most_work: int = MOST_WORK) -> Fraction:
    found = settle(_as_fraction, (x.term,), most_work)
    return Fraction(x.mid) if found is None else found


def _true_text(x: Traced, spec: str, style: Style) -> str:
    value = true_value(x, _WORK_FOR_ALL_DIGITS if style is ALL_DIGITS else MOST_WORK)
    is_tie = style.scale and (2 * value * round(style.scale)) % 2 == 1 and style.digits < 23
    if not style.scale or (is_tie and run.request.ties == "either" and abs(value) * style.scale < 2**40):
        return _unsigned(format(float(value), spec), spec, keeps_sign=value < 0)
    return _rounded(value, spec, ROUND_HALF_UP if run.request.ties == "away" else ROUND_HALF_EVEN)


def _exact_ends(x: Traced, spec: str, style: Style) -> list[str]:
    """With no rounding error, only a tie that has no rule can go two ways."""
    if not style.scale or run.request.ties != "either":
        return [_true_text(x, spec, style)] * 2
    roundings = (ROUND_HALF_DOWN, ROUND_HALF_UP) if x.mid > 0 else (ROUND_HALF_UP, ROUND_HALF_DOWN)
    return [_rounded(true_value(x), spec, each) for each in roundings]


def _rounded(value: Fraction, spec: str, rounding: str) -> str:
    with localcontext(Context(prec=700, rounding=rounding)):
        spec = spec if "." in spec else f"{spec[:-1]}.6{spec[-1]}"
        return format(Decimal(value.numerator) / value.denominator, spec)


def _is_zero(text: str) -> bool:
    return not re.search("[1-9]", text.partition("e")[0])


def _unsigned(text: str, spec: str, *, keeps_sign: bool = False) -> str:
    return format(0.0, spec) if "-" in text and not keeps_sign and _is_zero(text) else text


def shown(x: Traced, spec: str) -> str:
    style, mid = style_of(spec), x.mid
    if not math.isfinite(mid):
        if x.radius or math.isnan(mid):
            run.make_advisory("an undefined value is printed")
        return format(mid, spec)
    run.work += 4
    run.report.error_share = max(run.report.error_share, x.radius / max(abs(mid), 1))
    reach = distance(x)
    low, high = format(mid - reach, spec), format(mid + reach, spec)
    if low != high and _is_sure(x, style):
        low = high = _true_text(x, spec, style)
    elif low != high and run.is_exact and not style.is_full and not _has_tolerance():
        low, high = _exact_ends(x, spec, style)
    if _is_zero(low) and _is_zero(high) and not run.rounds_explicitly:
        # Either sign of zero passes, unless the program takes the minus out of the text.
        truth = partial(format, -0.0 if mid < -reach else 0.0, spec)
        run.report.rules_out_minus_zero = True
        text = at_side(format(-0.0, spec), truth, format(0.0, spec))
    elif low == high:
        text = _unsigned(low, spec, keeps_sign=mid < 0)
    else:
        run.want_sharp(
            x.radius, abs(mid) if style is ALL_DIGITS and abs(mid) > x.radius else max(abs(mid), 1)
        )
        text = at_side(low, partial(_true_text, x, spec, style), high)
    digits = text.strip(" +-%")
    run.report.spellings[digits] = style[:2]
    if _has_tolerance() or (style.is_full and not (x.radius and is_read(x))):
        _note_span(x, digits, max(reach, _full_reach(x) * style.is_full), 100 if "%" in spec else 1)
    return Printed.of(text, x, style.digits if spec[-1:] == "f" else None) if spec[-1:] in "f" else str(text)


def _has_tolerance() -> bool:
    return bool(run.request.abs_tol or run.request.rel_tol)


def _full_reach(x: Traced) -> float:
    """A number that is printed in full is no demand for all of its digits."""
    terms = getattr(x, "mass", abs(x.mid))
    return max(FULL_SHARE * abs(x.mid), _FULL_RADII * max(x.radius, run.unit * terms))


def _note_span(x: Traced, digits: str, reach: float, scale: int) -> None:
    low, high = scale * (abs(x.mid) - reach), scale * (abs(x.mid) + reach)
    known = run.report.spans.get(digits, (low, high))
    if math.isfinite(high):
        run.report.spans[digits] = min(low, known[0]), max(high, known[1])


def _is_sure(x: Traced, style: Style) -> bool:
    """Whether all sound programs print the same, though a rounding or two would change it."""
    if _has_tolerance():
        return False
    if style is ALL_DIGITS:  # the judge allows for the last digits of any spelling
        return is_read(x)
    is_short = len(Decimal(x.mid).normalize(Context(prec=800)).as_tuple().digits) <= run.float_type.digits
    is_tie = style.scale and Fraction(x.mid) * 2 * round(style.scale) % 2 == 1
    return not x.radius and is_short and bool(style.scale) and (run.request.ties != "either" or not is_tie)


_PERCENT = re.compile(
    r"%(?:\((?P<key>[^)]*)\))?(?P<flags>[-+ #0]*)(?P<size>[\d*]*(?:\.[\d*]*)?)[hlL]?(?P<type>.)"
)


def percent_formatted(template: str, values: object, traced: Callable[[object], Traced | None]) -> str:
    """`template % values`, which on its own would ask each number for a plain float."""
    waiting = list(values) if isinstance(values, tuple) else [values]

    def convert(match: re.Match[str]) -> str:
        if match["type"] == "%":
            return "%"
        flags, size, kind = match["flags"], match["size"], match["type"]
        if match["key"] is None and len(waiting) <= size.count("*"):
            raise TypeError("not enough arguments for format string")
        size = re.sub(r"\*", lambda _: str(waiting.pop(0)), size)
        value = waiting.pop(0) if match["key"] is None else values[match["key"]]  # type: ignore[index]
        if kind not in "eEfFgG" or (number := traced(value)) is None:
            return f"%{flags}{size}{kind}" % (value,)
        sign = "+" if "+" in flags else " " if " " in flags else ""
        padding = "0" if "0" in flags and "-" not in flags else ""
        size += "0" if size.endswith(".") else ""
        return shown(
            number, f"{'<' if '-' in flags else ''}{sign}{'#' if '#' in flags else ''}{padding}{size}{kind}"
        )

    alone = _PERCENT.fullmatch(template)
    return convert(alone) if alone else _PERCENT.sub(convert, template)
