"""The grammar of one input number."""

import re
import unicodedata
from decimal import Decimal

from judge.numerics.decimals import Decimals, plain
from judge.problems.case import CellError, shorten
from judge.problems.fields import InputField, Real, Word

# On each side of the point. Every float64 fits, and exact arithmetic stays quick.
MAX_DIGITS = 400

_NUMBER = re.compile(r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?([0-9]+))?")
_PLAIN = re.compile(r"-?[0-9]+(?:\.[0-9]+)?")
_HINTS = (
    (r"(?i)[+-]?(nan|inf|infinity)", "only finite numbers are legal"),
    (r"[+-]?[0-9.]*,[0-9,.]*", "write a decimal point, not a comma, and no separators"),
    (r"[+-]?[0-9.]*_[0-9_.]*", "write it without underscores"),
    (r"[\u2212\u2013].*", "write the minus sign as a plain hyphen"),
    (r".*[\x00\ufffd].*", "save the file as UTF-8, or as UTF-16 with a byte-order mark"),
)
# Those that Unicode itself does not relate to the plain sign.
_MEANT = dict(
    zip("\u3001\u3002\u2018\u2019\u201c\u201d\u3010\u3011\u2212\u2013\u2014", ",.''\"\"[]---", strict=True)
)
_SEARCHED = 1 << 16


def read_cells(field: InputField, tokens: list[str], shape: tuple[int, ...]) -> Decimals:
    """Turn a field's tokens into plain decimals, or raise CellError."""
    if not isinstance(field, Word) and (cells := _already_plain(field, tokens, shape)):
        return cells
    cleaned = []
    for index, token in enumerate(tokens):
        try:
            cleaned.append(_clean(field, token))
        except ValueError as error:
            raise CellError(field.name, shape, index, f"{shorten(token)!r} {error}") from None
    return Decimals(cleaned, shape)


def look_alike(text: str) -> str:
    """Name the first character that only resembles a digit, a sign or a blank, as pasted text often has."""
    for character in re.findall(r"[^\0-\x7f\s\ufffd]", text[:_SEARCHED]):
        if unicodedata.category(character)[0] != "L":
            name = unicodedata.name(character, "unknown character").lower()
            plain = _MEANT.get(character) or unicodedata.normalize("NFKC", character)
            meant = f", not {plain!r}" if plain.isascii() else ""
            return f"{character!r} is a {name} (U+{ord(character):04X}){meant}"
    return ""


def _already_plain(field: InputField, tokens: list[str], shape: tuple[int, ...]) -> Decimals | None:
    """Recognise the usual case without a Python call for each token."""
    joined = f" {' '.join(tokens)} ".encode(errors="replace")
    if joined.translate(None, b"0123456789- ." if isinstance(field, Real) else b"0123456789- "):
        return None
    if any(pair in joined for pair in (b" .", b"-.", b". ")) or max(map(len, tokens), default=0) > MAX_DIGITS:
        return None
    cells = Decimals(tokens, shape)
    try:
        cells.nearest  # noqa: B018  (float() refuses what is left, such as 1-2)
    except ValueError:
        return None
    return cells


def _clean(field: InputField, token: str) -> str:
    if isinstance(field, Word):
        if token not in field.choices:
            raise ValueError(f"is not one of {', '.join(field.choices)}")
        return str(field.choices.index(token))
    too_long = ValueError(f"is past the limit of {MAX_DIGITS} digits before and after the point")
    if len(token) > 2 * MAX_DIGITS + 2:
        raise too_long
    match = _NUMBER.fullmatch(token)
    if not match:
        hint = next((hint for pattern, hint in _HINTS if re.fullmatch(pattern, token)), look_alike(token))
        raise ValueError(f"is not a number: {hint}" if hint else "is not a number")
    if int(match[1] or 0) > 3 * MAX_DIGITS:
        raise too_long
    if not isinstance(field, Real) and not token.lstrip("+-").isdigit():
        raise ValueError("is not an integer: write digits alone")
    cleaned = token if _PLAIN.fullmatch(token) else plain(Decimal(token))
    if any(len(part) > MAX_DIGITS for part in cleaned.lstrip("-").split(".")):
        raise too_long
    return cleaned
