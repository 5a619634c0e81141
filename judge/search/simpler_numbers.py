"""Simpler spellings of one number. Each is a plain function from a token to a token."""

from collections.abc import Callable, Iterator
from decimal import ROUND_DOWN, ROUND_HALF_EVEN, ROUND_UP, Context, Decimal

from judge.numerics.decimals import plain

Rewrite = Callable[[str], str]


def complexity(token: str) -> tuple[int, Decimal]:
    """Shorter is simpler, and then nearer to zero. No chain of ever simpler tokens is endless."""
    return len(token), Decimal(token).copy_abs()


def zero(token: str) -> str:
    return "0"


def one(token: str) -> str:
    return "1"


def positive(token: str) -> str:
    return token.lstrip("-")


def whole(token: str) -> str:
    return plain(Decimal(token).to_integral_value())


def to_digits(digits: int, rounding: str = ROUND_HALF_EVEN) -> Rewrite:
    context = Context(prec=digits, rounding=rounding)
    return lambda token: plain(context.create_decimal(token))


# For many cells at once, boldest first.
BOLD: tuple[Rewrite, ...] = (zero, one)
GENTLE: tuple[Rewrite, ...] = (to_digits(1), whole, to_digits(3), positive, to_digits(6))


def alternatives(token: str, *, is_integer: bool) -> Iterator[str]:
    """For one cell, boldest first. Some may be no simpler than the token."""
    yield from ("0", "1", "2", "-1", positive(token))
    if is_integer:
        value = int(token)
        yield to_digits(1, ROUND_DOWN)(token)
        for halvings in range(1, abs(value).bit_length()):
            yield str(value - (abs(value) >> halvings) * (1 if value > 0 else -1))
        return
    sign, digits, exponent = Decimal(token).as_tuple()
    decade = Decimal(token).adjusted()
    yield plain(Decimal((sign, (1,), decade)))
    for count in range(1, len("".join(map(str, digits)).rstrip("0"))):
        # Beside a tie, only one of the two directions keeps the failure.
        yield from (to_digits(count, rounding)(token) for rounding in (ROUND_DOWN, ROUND_UP))
    for halvings in range(abs(decade).bit_length()):
        shift = (abs(decade) >> halvings) * (1 if decade > 0 else -1)
        yield plain(Decimal((sign, digits, int(exponent) - shift)))
