"""What a term shows without its value: that it equals another in every program, or is never negative."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple
from zlib import crc32

from judge.tracing.state import run
from judge.tracing.tape import MOST_WORK, READ, Term, TooLong, leaf_value, tape

# Fingerprints are residues. Every rule below is odd, so that -x, |x| and x * x behave as they do in floats.
_PRIME = (1 << 61) - 1
_SUMS = ("add", "sub", "sum", "dot")
_sums_seen = Counter[int]()


def _stirred(value: int, salt: int = 3) -> int:
    return (pow(value, 3, _PRIME) * 0x5851F42D4C957F2D + value * salt) % _PRIME


def _combined(name: str, prints: list[int], *, in_order: bool = False) -> int:
    if name == "sub":
        name, prints = "add", [prints[0], -prints[1] % _PRIME]
    if name == "dot":
        half = len(prints) // 2
        name, prints = "sum", [_combined("mul", [a, b]) for a, b in zip(prints, prints[half:], strict=False)]
    if name in ("add", "sum"):
        others = [each for each in prints if each]
        if len(others) == 1:
            return others[0]
        if in_order or len(others) > 2:
            others = [_stirred(each, 23 + at) for at, each in enumerate(others)]
        return _stirred(sum(others))
    if name == "neg":
        return -prints[0] % _PRIME
    if name == "abs":
        return _stirred(prints[0] ** 2, 5)
    if name == "sqrt":
        return _stirred(prints[0], 7)
    if name == "mul":
        return prints[0] * prints[1] if 1 in prints else _stirred(prints[0] * prints[1], 11)
    if name == "div":
        return prints[0] if prints[1] == 1 else _stirred(prints[0] * _stirred(prints[1], 13), 17)
    return hash((crc32(name.encode()), *prints)) % _PRIME


class _Prints(NamedTuple):
    by_value: int  # of the leaves
    by_origin: int  # by which leaves they are
    terms: int  # in a sum, up to 3
    inputs: frozenset[int]  # up to two of the input's numbers that it is made from
    is_product: bool = False


def _fingerprints(term: Term, args: list[_Prints]) -> _Prints:
    if type(term) is not tuple or term[0] == READ:
        value = leaf_value(term)
        # Python's hash keeps sums and products, but 0.1 + 0.2 and 0.15 + 0.15 are different floats.
        size = hash(abs(value)) if isinstance(value, int | Fraction) else 2
        by_value = size if size <= 1 else _stirred(size, 29)
        by_value = -by_value % _PRIME if isinstance(value, int | Fraction) and value < 0 else by_value
        is_input = type(term) is tuple and term[2]
        by_origin = _stirred(by_value * term[2], 19) if is_input else by_value
        return _Prints(by_value, by_origin, int(size != 0), frozenset([term[2]] if is_input else ()))
    name = term[0]
    # A fused multiply-add rounds only one of two products, so their order matters.
    in_order = name == "dot" or any(each.is_product for each in args)
    by_value = _combined(name, [each.by_value for each in args], in_order=in_order)
    by_origin = _combined(name, [each.by_origin for each in args], in_order=in_order)
    count = len(args) if name == "dot" else sum(each.terms for each in args) if name in _SUMS else 1
    inputs = frozenset(sorted({origin for each in args for origin in each.inputs})[:2])
    # A library may sum two equal rows in different orders, but sums the very same row alike each time.
    # Only the input's numbers tell one row from another, so a sum without them is like no other.
    if count > 2 and not run.request.equal_sums_tie:
        if len(inputs) < 2:
            _sums_seen[by_origin] += 1
            by_origin = _stirred(by_origin, 31 + _sums_seen[by_origin])
        by_value = by_origin
    return _Prints(by_value, by_origin, min(count, 3), inputs, name == "mul" or (name == "neg" and in_order))


def fingerprint(term: Term) -> int:
    """Equal for two numbers that are the same float in every sound program. Raises TooLong."""
    return tape.fold(term, _fingerprints, _fingerprints, MOST_WORK).by_value


def _is_never_negative(term: Term, args: list[bool]) -> bool:
    if type(term) is not tuple or term[0] == READ:
        value = leaf_value(term)
        return isinstance(value, int | Fraction) and value >= 0
    name, parts = term[0], term[1:]
    if name in ("mul", "dot"):
        half = len(parts) // 2
        pairs = zip(parts, parts[half:], args, args[half:], strict=False)
        return all((first and second) or fingerprint(a) == fingerprint(b) for a, b, first, second in pairs)
    if name in ("add", "sum", "div", "min", "same"):
        return all(args)
    return any(args) if name == "max" else name in ("abs", "exp", "sqrt", "hypot")


def is_never_negative(term: Term) -> bool:
    """In floating point too, whatever the error."""
    try:
        return tape.fold(term, _is_never_negative, _is_never_negative, MOST_WORK)
    except TooLong:
        return False
