"""Whole random inputs that fit a problem's declaration."""

from collections.abc import Callable, Mapping
from decimal import InvalidOperation
from math import prod
from typing import Any

import numpy as np

from judge.drawing.fairness import Budget
from judge.drawing.random_values import RandomValues, as_decimal
from judge.drawing.steer import sharpened
from judge.errors import AuthorError, InputError
from judge.numerics.decimals import Decimals, plain
from judge.problems.case import Case, admit, generated_bounds, shape_of, to_decimals, value_of
from judge.problems.fields import InputField, Real, Word, dimensions, names_in
from judge.problems.problem import Problem
from judge.problems.tokens import read_cells

# Chooses a field's cells, given its shape and bounds.
Filler = Callable[[InputField, tuple[int, ...], Any, Any], Any]

_ATTEMPTS = 200
_ORDINARY = (-10, 10)
_SMALL_SPREAD = 5


class NoValidInput(AuthorError):
    """The values asked for break the problem's bounds or constraints."""


class Draw(RandomValues):
    """What a family is given."""

    def __init__(
        self, problem: Problem, seed: str, *, tiny: bool = False, budget: Budget | None = None
    ) -> None:
        super().__init__(seed)
        self._budget = budget or Budget()
        self._notes: list[str] = []  # on where a family of ours has stopped short
        self._problem = problem
        self._tiny = tiny  # sizes that nobody chose stay next to their least, for a search

    def case(self, **fields: Any) -> Case:
        """Build a valid input. Fields that are left out are small and ordinary.

        A value is broadcast to its field's shape, and a full array sets the sizes. A function is called
        with the earlier fields that its parameters name, and with the field's `shape`.
        """
        return self._build(fields, self._ordinary)

    def near_ties(self, case: Case, *, field: str | None = None) -> Case:
        """Nudge an input so that many outputs lie just beside rounding ties, where tiny errors show.

        `field` names the output; by default the first with decimals.
        """
        if self._problem.program or not self._problem.has_fields:
            raise AuthorError(
                "near_ties needs a formula with fields. `judge gen` steers a program's inputs itself"
            )
        return sharpened(self, self._problem, case, field)

    def _build(self, given: Mapping[str, Any], fill: Filler) -> Case:
        if not self._problem.has_fields:
            raise AuthorError("this input has no fields to draw: yield its text")
        fields = {each.name: each for each in self._problem.fields}
        if unknown := given.keys() - fields.keys():
            raise AuthorError(f"the input has no field {min(unknown)!r}, only {', '.join(fields)}")
        given = self._sizes_shown(given) | dict(given)
        for _ in range(_ATTEMPTS):
            case: Case = {}
            try:
                for field in fields.values():
                    admit(self._problem, field, self._cells(field, given, fill, case), case)
                return case
            except InputError as error:
                cause = error
        raise NoValidInput(f"no valid input has these values: {cause}")

    def _sizes_shown(self, given: Mapping[str, Any]) -> dict[str, int]:
        sizes: dict[str, int] = {}
        for field in self._problem.fields:
            shape, axes = np.shape(np.asarray(given.get(field.name), object)), dimensions(field.shape)
            for axis, length in zip(axes, shape, strict=True) if len(shape) == len(axes) else ():
                if isinstance(axis, str):
                    sizes[axis] = max(length, sizes.get(axis, 0))
        return sizes

    def _cells(self, field: InputField, given: Mapping[str, Any], fill: Filler, case: Case) -> Decimals:
        shape = shape_of(self._problem, field, case)
        if field.name not in given:
            value = fill(field, shape, *generated_bounds(self._problem, field, case, shape))
        elif callable(value := given[field.name]):
            known = {f.name: f for f in self._problem.fields if f.name in case}
            names = names_in(value)
            if missing := set(names) - {"shape", *known}:
                raise AuthorError(
                    f"{field.name} cannot depend on {min(missing)!r}, which is no earlier field"
                )
            value = value(**{n: value_of(known[n], case[n]) if n in known else shape for n in names})
        try:
            cells = np.broadcast_to(np.asarray(value, object), shape).ravel().tolist()
        except ValueError:
            found = np.shape(np.asarray(value, object))
            raise AuthorError(f"{field.name} has the shape {shape}, which {found} does not fit") from None
        if isinstance(field, Word):
            return read_cells(
                field, [w if isinstance(w, str) else field.choices[int(w)] for w in cells], shape
            )
        try:
            return read_cells(field, [plain(to_decimals(field, as_decimal(each))) for each in cells], shape)
        except InvalidOperation:
            raise AuthorError(f"{field.name} needs ints, floats, Decimals or strings of digits") from None

    def _ordinary(self, field: InputField, shape: tuple[int, ...], low: Any, high: Any) -> Any:
        if field in self._problem.sizes:
            return self.integer(low, min(high, low + (1 if self._tiny else _SMALL_SPREAD)))
        typical = None if isinstance(field, Word) else field.typical
        if typical or isinstance(field, Real):
            ends = np.array([as_decimal(each) for each in typical or _ORDINARY])
            inner = np.maximum(low, ends[0]), np.minimum(high, ends[1])
            low, high = inner if np.all(inner[0] < inner[1]) else (low, high)
        if not isinstance(field, Real):
            return self.integer(low, high, shape)
        width = max(np.ravel(high - low).tolist(), default=0)
        # Huge arrays get short numbers, to keep stored suites small.
        digits = 2 if prod(shape) > 100_000 else 4
        decimals = max(digits - as_decimal(width).adjusted(), digits - 1)
        return self.real(
            low, high, shape, decimals=decimals if field.decimals is None else min(decimals, field.decimals)
        )

    def _reals(self, choose: Callable[[tuple[int, ...], Any, Any], Any], only: Real | None = None) -> Filler:
        """Fill real fields by `choose`, folded into their bounds, and the others as usual."""

        def fill(field: InputField, shape: tuple[int, ...], low: Any, high: Any) -> Any:
            if not isinstance(field, Real) or only not in (None, field):
                return self._ordinary(field, shape, low, high)
            value = np.asarray(choose(shape, low, high), object)
            return np.minimum(np.maximum(np.where(value < low, -value, value), low), high)

        return fill
