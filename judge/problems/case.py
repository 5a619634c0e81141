"""One input as data, and its validation against the declaration."""

import re
from collections.abc import Callable
from decimal import Context, Decimal, localcontext
from typing import Any

import numpy as np

from judge.errors import AuthorError, InputError
from judge.numerics.decimals import Decimals, plain
from judge.problems.author_errors import blamed_on, first_line
from judge.problems.fields import InputField, Int, Quantity, Real, Word, dimensions, names_in
from judge.problems.problem import Problem
from judge.text import plural

# Every field's cells, by name. A word is held as its index.
Case = dict[str, Decimals]
# Enough for a product of several numbers of the greatest legal length.
DECIMAL_DIGITS = 4000


# A number that is no part of a word.
NUMBER = re.compile(r"(?<![\w.+-])-?[0-9]+(\.[0-9]+)?([eE][+-]?[0-9]{1,3})?(?![\w.])")


class TextCase(Case):
    """An input that reaches a solution as this text."""

    foreseen: str | None = None  # what the reference prints in plain floats, if a search has found that out

    def __init__(self, text: str, fields: Case | None = None) -> None:
        super().__init__(fields or {})
        self.text = text

    def __bool__(self) -> bool:
        return True


class CellError(InputError):
    """A cell of a field is at fault. The reader adds the line."""

    def __init__(self, field: str, shape: tuple[int, ...], index: int, cause: str) -> None:
        place = "".join(f"[{each}]" for each in np.unravel_index(index, shape)) if shape else ""
        super().__init__(f"{field}{place}: {cause}")
        self.field, self.index, self.cause = field, index, cause


def value_of(field: InputField, cells: Decimals) -> Any:
    """A field as bounds, constraints and generators see it: ints or Decimals, single or in an array."""
    if isinstance(field, Real):
        return np.frompyfunc(Decimal, 1, 1)(cells.tokens)
    return cells.nearest.astype(np.int64) if cells.shape else int(cells.tokens.item())


def resolve(problem: Problem, quantity: Quantity, case: Case) -> Any:
    if not (isinstance(quantity, str) or callable(quantity)):
        return quantity
    wanted = names_in(quantity)
    values = {each.name: value_of(each, case[each.name]) for each in problem.fields if each.name in wanted}
    if isinstance(quantity, str):
        return values[quantity]
    with blamed_on(problem.path, first_line(quantity)), localcontext(prec=DECIMAL_DIGITS):
        return quantity(**values)


def size_of(problem: Problem, size: Quantity, case: Case) -> int:
    value = resolve(problem, size, case)
    if not isinstance(value, int | np.integer):
        with blamed_on(problem.path, first_line(size)):
            raise AuthorError(f"a size must be an integer, not {value!r}. Divide with //")
    return int(value)


def shape_of(problem: Problem, field: InputField, case: Case) -> tuple[int, ...]:
    return tuple(size_of(problem, size, case) for size in dimensions(field.shape))


def bounds_of(problem: Problem, field: InputField, case: Case, shape: tuple[int, ...]) -> tuple[Any, Any]:
    """Return the bounds as Decimals, or as arrays of them in the field's shape."""
    exact = np.frompyfunc(lambda value: Decimal(str(value)), 1, 1)
    with blamed_on(problem.path):
        low, high = (exact(resolve(problem, bound, case)) for bound in (field.low, field.high))
        if np.ndim(low) + np.ndim(high) == 0:
            return low, high
        return np.broadcast_to(low, shape), np.broadcast_to(high, shape)


def generated_bounds(
    problem: Problem, field: InputField, case: Case, shape: tuple[int, ...]
) -> tuple[Any, Any]:
    """As `bounds_of`, but no higher than the field's `generate_up_to`, where a legal value is that low."""
    low, high = bounds_of(problem, field, case, shape)
    if isinstance(field, Int) and field.generate_up_to is not None:
        high = np.minimum(high, np.maximum(low, np.array(Decimal(field.generate_up_to))))
    return low, high


def to_decimals(field: InputField, value: Decimal) -> Decimal:
    """Round to as many as the field may have."""
    if not isinstance(field, Real) or field.decimals is None:
        return value
    return value.quantize(Decimal(1).scaleb(-field.decimals), context=Context(prec=DECIMAL_DIGITS))


def check_bounds(problem: Problem, field: InputField, case: Case) -> None:
    cells = case[field.name]
    low, high = bounds_of(problem, field, case, cells.shape)
    inside = (cells.nearest > np.asarray(low, float)) & (cells.nearest < np.asarray(high, float))
    # float64 cannot tell a bound from its neighbours, so the digits decide.
    for index in np.flatnonzero(~inside).tolist():
        least, most = (each.flat[index] if isinstance(each, np.ndarray) else each for each in (low, high))
        token = cells.tokens.flat[index]
        if not least <= Decimal(token) <= most:
            cause = f"{shorten(token)} is out of bounds: it must lie between {plain(least)} and {plain(most)}"
            raise CellError(field.name, cells.shape, index, cause)


def check_constraints(problem: Problem, case: Case, newest: str) -> None:
    """Check the constraints that can be checked now that the field `newest` is known."""
    for rule, test in problem.constraints.items():
        names = names_in(test)
        if (
            newest in names
            and all(name in case for name in names)
            and not np.all(resolve(problem, test, case))
        ):
            values = ", ".join(
                f"{name} = {case[name].tokens.item()}" for name in names if not case[name].shape
            )
            raise InputError(f"the input breaks the rule that {rule}" + (f" ({values})" if values else ""))


def admit(problem: Problem, field: InputField, cells: Decimals, case: Case) -> None:
    """Add a field to a case that holds those before it, and validate it."""
    case[field.name] = cells
    check_bounds(problem, field, case)
    if isinstance(field, Real) and field.decimals is not None:
        for index, token in enumerate(cells.tokens.flat):
            if len(token.partition(".")[2].rstrip("0")) > field.decimals:
                cause = f"{shorten(token)} has more than {plural(field.decimals, 'decimal')}"
                raise CellError(field.name, cells.shape, index, cause)
    check_constraints(problem, case, field.name)


def validate(problem: Problem, case: Case) -> None:
    checked: Case = {}
    for field in problem.fields:
        shape, found = shape_of(problem, field, checked), case[field.name].shape
        if found != shape:
            raise InputError(f"{field.name} has the shape {found}, and needs {shape}")
        admit(problem, field, case[field.name], checked)


def is_valid(problem: Problem, case: Case) -> bool:
    try:
        validate(problem, case)
    except InputError:
        return False
    return True


def count_numbers(problem: Problem, case: Case) -> int:
    if isinstance(case, TextCase) and not problem.has_fields:
        return len(re.findall(r"[\w.+-]+", case.text))
    return sum(case[field.name].tokens.size for field in problem.input.written)


def spell(field: InputField, cells: Decimals, quote: Callable[[str], str] = str) -> Any:
    if isinstance(field, Word):
        return np.array([quote(word) for word in field.choices], object)[cells.nearest.astype(np.intp)]
    return cells.tokens


def shorten(text: str, length: int = 40) -> str:
    return text if len(text) <= length else f"{text[: length - 3]}..."
