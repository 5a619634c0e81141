"""From a number's text to its steps, and back. Exported checkers carry this, so it needs only Python 3.9.

A *spelling* is one of:

- "fixed": so many decimals. "short": at most so many.
- "stripped": without zeros at the end, or a point. "stripped-to-one" keeps one decimal.
- "e", "g", "#g": so many significant digits, as printf writes them. "any": written in any way.
"""

import re
from decimal import Decimal

SIGNIFICANT = ("e", "g", "#g", "any")
# Below this decade, steps stop shrinking. No float type reaches it.
LEAST_DECADE = -400
PLAIN = re.compile(r"-?(0|[1-9][0-9]*)(?:\.([0-9]+))?")
# Exponents are kept short, so that 1e999999999 is a word and costs nothing.
ANY = re.compile(r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]{1,4})?")
# A number wherever it stands, also inside a word such as 1.5ms.
INNER = r"-?[0-9]+(?:\.[0-9]+)?(?:[eE][+-]?[0-9]{1,4})?"
# A number with so many digits or decimals is printed in full. It is held to the share that `math.isclose` is.
FULL_DIGITS, FULL_DECIMALS, FULL_SHARE = 15, 12, 1e-9
# Longer than any answer, and within what int() takes.
_MAX_LENGTH = 2000


def significant_position(top: int, bottom: int, digits: int) -> tuple[int, int]:
    """A ratio's place among the numbers of so many significant digits, as a ratio."""
    size = abs(top)
    # Never above the true decade, and at most two below.
    decade = max((size.bit_length() - bottom.bit_length() - 1) * 30103 // 100000 - 1, LEAST_DECADE)
    decade = decade if size else LEAST_DECADE
    shift = digits - 1 - decade
    size, bottom = size * 10 ** max(shift, 0), bottom * 10 ** max(-shift, 0)
    while size >= 10**digits * bottom:
        decade, bottom = decade + 1, bottom * 10
    size += (decade - LEAST_DECADE) * 9 * 10 ** (digits - 1) * bottom
    return (size if top > 0 else -size), bottom


def significant_value(steps: int, digits: int) -> Decimal:
    first = 10 ** (digits - 1)
    decades = max((abs(steps) - first) // (9 * first), 0)
    mantissa = abs(steps) - decades * 9 * first
    return Decimal(f"{mantissa if steps > 0 else -mantissa}e{LEAST_DECADE + decades - digits + 1}")


def steps_of(text: str, digits: int, spelling: str) -> "int | None":
    """None if it is no number, or has more decimals than a step."""
    match = (ANY if spelling in SIGNIFICANT else PLAIN).fullmatch(text) if len(text) <= _MAX_LENGTH else None
    if match and spelling in SIGNIFICANT:
        top, bottom = significant_position(*Decimal(text).as_integer_ratio(), digits)
        return (2 * top + bottom) // (2 * bottom)
    if not match or len(match[2] or "") > digits:
        return None
    return int(text.partition(".")[0] + (match[2] or "").ljust(digits, "0"))


def spell(steps: int, digits: int, spelling: str) -> str:
    if spelling not in SIGNIFICANT:
        return shortened(format(Decimal(f"{steps}e-{digits}"), "f"), spelling)
    value = significant_value(steps, digits)
    decade = value.adjusted() if steps else 0
    has_exponent = spelling == "e" or not -4 <= decade < digits
    text = f"{value.scaleb(-decade):.{digits - 1}f}" if has_exponent else f"{value:.{digits - 1 - decade}f}"
    if spelling == "#g" and "." not in text:
        text += "."
    text = shortened(text, "stripped" if spelling in ("g", "any") else "fixed")
    return f"{text}e{decade:+03}" if has_exponent else text


def shortened(text: str, spelling: str) -> str:
    """From all the decimals to those that the spelling keeps."""
    if spelling == "fixed" or "." not in text:
        return text
    text = text.rstrip("0")
    return text.rstrip(".") if spelling == "stripped" else f"{text}0" if text.endswith(".") else text


def significant_digits(text: str) -> int:
    """How many a number's text shows."""
    return len(text.lower().partition("e")[0].lstrip("+-").replace(".", "").lstrip("0"))
