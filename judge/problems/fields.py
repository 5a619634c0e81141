"""The fields of an input or an output, as an author declares them."""

import inspect
import keyword
import re
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from decimal import Decimal
from typing import Any, Literal

from judge.errors import AuthorError

# A number, the name of an earlier field, or a function whose parameters name earlier fields. A bound may
# also be a list, with a number for each column.
Quantity = int | float | Decimal | str | Callable[..., Any] | Sequence[float]
Dimensions = Quantity | tuple[Quantity, ...]

MAX_DECIMALS = 15
_ALL_DIGITS = 17  # tell any two float64 numbers apart
_FORMAT = re.compile(r"%(\.[0-9]{1,2})?e|%#?(\.[0-9]{1,2})?g")
# Integer fields pass through float64, which holds them exactly up to here.
MAX_INTEGER = 10**15


def dimensions(shape: Dimensions) -> tuple[Quantity, ...]:
    return tuple(shape) if isinstance(shape, tuple | list) else (shape,)


def names_in(quantity: Any) -> tuple[str, ...]:
    """The fields that a quantity depends on."""
    if not callable(quantity):
        return (quantity,) if isinstance(quantity, str) else ()
    parameters = inspect.signature(quantity).parameters.values()
    return tuple(each.name for each in parameters if each.default is each.empty)


def _check_name(name: str) -> None:
    if not isinstance(name, str) or not name.isidentifier() or keyword.iskeyword(name):
        raise AuthorError(f"{name!r} cannot name a field: use a Python identifier")


def check_shape(what: str, shape: Dimensions) -> None:
    for size in dimensions(shape):
        if not (isinstance(size, str) or callable(size) or (isinstance(size, int) and size >= 0)):
            raise AuthorError(f"{what} needs whole numbers, fields' names or functions of them, not {size!r}")


@dataclass(frozen=True)
class _Number:
    name: str
    low: Quantity
    high: Quantity
    _: KW_ONLY
    shape: Dimensions = ()
    typical: tuple[float, float] | None = None  # where ordinary random values lie

    def __post_init__(self) -> None:
        _check_name(self.name)
        check_shape(f"the shape of {self.name}", self.shape)
        for bound in (self.low, self.high):
            is_list = isinstance(bound, list | tuple) and all(isinstance(each, int | float) for each in bound)
            if not (isinstance(bound, int | float | Decimal | str) or callable(bound) or is_list):
                raise AuthorError(
                    f"{self.name} needs numbers, fields' names or functions as bounds, not {bound!r}"
                )
        match self.typical:
            case None:
                pass
            case [int() | float() | Decimal() as least, int() | float() | Decimal() as most] if least < most:
                pass
            case _:
                raise AuthorError(f"typical is a pair of numbers, the lower first, not {self.typical!r}")
        vars(self).update(
            {end: tuple(v) for end in ("low", "high") if isinstance(v := getattr(self, end), list)}
        )
        fixed = [each for each in (self.low, self.high) if isinstance(each, int | float | Decimal)]
        limit = MAX_INTEGER if isinstance(self, Int) else 1e300
        if not all(-limit <= each <= limit for each in fixed):
            raise AuthorError(f"{self.name} needs bounds within ±{limit:.0e}")
        if len(fixed) == 2 and fixed[0] > fixed[1]:
            raise AuthorError(f"{self.name} has the bounds {self.low} and {self.high}: put the lower first")


@dataclass(frozen=True, kw_only=True)
class Int(_Number):
    """An integer of the input, or an array of them. The bounds are inclusive."""

    generate_up_to: int | None = None  # for a size or a count that is legal beyond what should be generated


@dataclass(frozen=True, kw_only=True)
class Real(_Number):
    """A decimal number of the input, or an array of them. The bounds are inclusive."""

    decimals: int | None = None  # the most that it may have

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.decimals is not None and (
            not isinstance(self.decimals, int) or not 0 <= self.decimals <= 400
        ):
            raise AuthorError(f"{self.name} can have 0 to 400 decimals, not {self.decimals!r}")


@dataclass(frozen=True)
class Word:
    """One of a few words, in the input or the output. The formula knows it by its index."""

    name: str
    choices: Sequence[str]
    _: KW_ONLY
    shape: Dimensions = ()
    # It is read and printed as an index would be.
    low = decimals = 0
    only = undefined = None
    spelling = "word"

    def __post_init__(self) -> None:
        _check_name(self.name)
        check_shape(f"the shape of {self.name}", self.shape)
        words = self.choices if isinstance(self.choices, list | tuple) else ()
        if not words or len({w for w in words if isinstance(w, str) and w.split() == [w]}) < len(words):
            raise AuthorError(
                f"{self.name} needs a list of distinct words without spaces, not {self.choices!r}"
            )

    @property
    def high(self) -> int:
        return len(self.choices) - 1


@dataclass(frozen=True)
class Fixed:
    """A value of the formula, printed with so many decimals; with 0, as an integer."""

    name: str
    decimals: int
    _: KW_ONLY
    undefined: str | None = None  # names the value that the stored answer prints for an undefined cell
    only: str | None = None  # names a mask of the cells that are printed at all
    # False also accepts 1.5 for 1.50. The others require it, and 2 or 2.0 for 2.00.
    trailing_zeros: bool | Literal["stripped", "stripped-to-one"] = True

    def __post_init__(self) -> None:
        _check_name(self.name)
        if not isinstance(self.decimals, int) or not 0 <= self.decimals <= MAX_DECIMALS:
            raise AuthorError(f"{self.name} can have 0 to {MAX_DECIMALS} decimals, not {self.decimals!r}")
        if self.trailing_zeros not in (True, False, "stripped", "stripped-to-one"):
            raise AuthorError(
                f"trailing_zeros is True, False, 'stripped' or 'stripped-to-one', not {self.trailing_zeros!r}"
            )

    @property
    def spelling(self) -> str:
        if isinstance(self.trailing_zeros, str):
            return self.trailing_zeros
        return "fixed" if self.trailing_zeros else "short"


@dataclass(frozen=True)
class Float:
    """A value of the formula, printed as by printf's %e or %g, or else in any way."""

    name: str
    format: str | None = None
    _: KW_ONLY
    abs_tol: float = 0  # the statement's own tolerances, from the true value
    rel_tol: float = 0
    undefined: str | None = None
    only: str | None = None
    decimals = 0  # it has no fixed place to steer ties to

    def __post_init__(self) -> None:
        _check_name(self.name)
        if self.format is not None and not (
            _FORMAT.fullmatch(str(self.format)) and self.digits <= _ALL_DIGITS
        ):
            raise AuthorError(
                f"{self.name} needs a format such as '%.6e' or '%g', of at most {_ALL_DIGITS} digits, not "
                f"{self.format!r}. For so many decimals, use Fixed"
            )
        for tolerance in (self.abs_tol, self.rel_tol):
            if not isinstance(tolerance, int | float) or not 0 <= tolerance < 1e300:
                raise AuthorError(f"a tolerance of {self.name} is a number, 0 or more, not {tolerance!r}")

    @property
    def spelling(self) -> str:
        return "any" if self.format is None else re.sub(r"[%.0-9]", "", self.format)

    @property
    def digits(self) -> int:
        if self.format is None:
            return _ALL_DIGITS
        given = int(re.sub(r"\D", "", self.format) or 6)
        return given + 1 if self.spelling == "e" else max(given, 1)


InputField = Int | Real | Word
NumberField = Fixed | Float
OutputField = NumberField | Word
