"""Cutting an input down along its sizes, and keeping it valid."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from math import ceil, floor
from typing import Any

import numpy as np

from judge.errors import AuthorError, InputError
from judge.numerics.decimals import Decimals, plain
from judge.numerics.floats import Objects
from judge.problems.case import Case, CellError, admit, bounds_of, shape_of
from judge.problems.fields import InputField, Int, Quantity, Real, dimensions, names_in
from judge.problems.problem import Problem

# For some sizes, the places along them that stay, in rising order.
Kept = Mapping[str, Sequence[int]]


def size_named(case: Case, name: str) -> int:
    return int(case[name].tokens.item())


def sliced(problem: Problem, case: Case, kept: Kept, *, interleaved: bool = False) -> Case | None:
    """Return the input with only the kept places, or None if that cannot be valid.

    Any value that its new bounds leave out moves onto them. An axis that is a multiple of a size is taken
    to hold one block for each place, or with `interleaved` to cycle through the places.
    """
    smaller: Case = {}
    try:
        for field in problem.fields:
            cells = case[field.name]
            if field.name in kept:
                admit(problem, field, Decimals([str(len(kept[field.name]))], ()), smaller)
                continue
            shape = shape_of(problem, field, smaller)
            if not all(0 <= new <= old for new, old in zip(shape, cells.shape, strict=True)):
                return None
            tokens = cells.tokens
            for axis, size in enumerate(dimensions(field.shape)):
                if shape[axis] < cells.shape[axis]:
                    places = _places(size, cells.shape[axis], shape[axis], case, kept, interleaved)
                    tokens = tokens.take(places, axis)
            if field not in problem.sizes:
                tokens = _renumbered(field, tokens, kept)
            cells = cells if tokens is cells.tokens else Decimals(tokens, shape)
            try:
                admit(problem, field, cells, smaller)
            except CellError:
                admit(problem, field, clamped(problem, field, tokens, smaller), smaller)
    except (InputError, AuthorError):  # an author's bound may well divide by a size that is now 0
        return None
    return smaller


def _places(size: Quantity, old: int, new: int, case: Case, kept: Kept, interleaved: bool) -> Any:
    names = [name for name in names_in(size) if name in kept]
    if len(names) == 1:
        places, whole = np.asarray(kept[names[0]], np.intp), size_named(case, names[0])
        if whole and old % whole == 0 and old // whole * len(places) == new:
            grid = np.arange(old).reshape(-1, whole).T if interleaved else np.arange(old).reshape(whole, -1)
            return np.sort(grid[places].ravel())
        if old - whole == new - len(places) > 0:  # such as n + 1
            return np.concatenate([places, np.arange(whole, old)])
    return np.arange(new)


def _renumbered(field: InputField, tokens: Objects, kept: Kept) -> Objects:
    """A length or an index along a size goes on pointing at the same place."""
    along = [name for name in names_in(field.high) if name in kept]
    if not isinstance(field, Int) or len(along) != 1:
        return tokens
    values = tokens.astype(np.int64)
    moved = np.where(values < 0, values, np.searchsorted(kept[along[0]], values))
    return moved.astype(str).astype(object)


def clamped(problem: Problem, field: InputField, tokens: Objects, case: Case) -> Decimals:
    """Move the values that lie beyond a field's bounds onto them."""

    def clamp(token: str, low: Decimal, high: Decimal) -> str:
        if not isinstance(field, Real):
            low, high = Decimal(ceil(low)), Decimal(floor(high))
        return plain(min(max(Decimal(token), low), high))

    low, high = bounds_of(problem, field, case, tokens.shape)
    return Decimals(np.frompyfunc(clamp, 3, 1)(tokens, low, high), tokens.shape)
