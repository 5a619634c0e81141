"""Working a problem out for one input: the answer, and how far sound programs may stray from it."""

import operator
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from judge.errors import AuthorError
from judge.numerics import operations
from judge.numerics.answers import Rounded, Target, round_cells
from judge.numerics.array import Array
from judge.numerics.bound import Bound
from judge.numerics.floats import Bools, Floats
from judge.numerics.graph import Node
from judge.numerics.passes import propagate
from judge.numerics.precisions import FLOAT_TYPES, Precision
from judge.numerics.ranges import allowance, is_blunt
from judge.numerics.rounding import Range
from judge.problems.answer_writer import Printable, Printout, print_cells
from judge.problems.author_errors import blamed_on, first_line
from judge.problems.case import Case
from judge.problems.fields import OutputField
from judge.problems.fixed_decimals import FixedDecimals
from judge.problems.formats import Text
from judge.problems.problem import Problem, Replacements
from judge.problems.trace import (
    bounds_of_forms,
    derive,
    node_named,
    printed_nodes,
    replace_values,
    trace,
)

_WHOLE = FixedDecimals(0)


@dataclass
class Column:
    """One output field. Its arrays are flat."""

    field: OutputField
    node: Node
    rounded: Rounded
    shown: Bools
    mask: Node | None


@dataclass(frozen=True)
class Allowance:
    sides: list[Range]  # for each column and cell, in steps
    advisory: str | None  # why the case cannot fail a solution

    @property
    def reaches(self) -> list[Floats]:
        return [np.maximum(*each) for each in self.sides]


class Worked:
    """A solved input. With `mutant`, it is solved by that wrong formula."""

    def __init__(
        self, problem: Problem, case: Case, *, shortcut: bool = True, mutant: Replacements | None = None
    ):
        self.problem, self.case = problem, case
        self._shortcut, self._is_mutant = shortcut, mutant is not None
        self._allowances: dict[str, Allowance] = {}
        self.named = replace_values(problem, case, trace(problem, case), mutant or {})
        self._targets = [
            Target(node, FixedDecimals(field.decimals, problem.ties))
            for node, field in zip(printed_nodes(problem, self.named), problem.printed, strict=True)
        ]
        rounded = round_cells(self._targets, shortcut=shortcut)
        self.columns = list(map(self._column, problem.printed, self._targets, rounded))

    def _spread(self, name: str, like: Node) -> Node:
        with blamed_on(self.problem.path, first_line(self.problem.formula)):
            return operations.broadcast(
                operations.number(node_named(self.problem, self.named, name)), like.shape
            )

    def _round(self, target: Target) -> Rounded:
        return round_cells([target], shortcut=self._shortcut)[0]

    def _column(self, field: OutputField, target: Target, rounded: Rounded) -> Column:
        mask, shown = None, np.ones(rounded.steps.shape, bool)
        if field.only:
            mask = self._spread(field.only, target.node)
            shown = self._round(Target(mask, _WHOLE)).steps != 0
        if field.undefined and rounded.undefined.any():
            stand_in = self._round(target._replace(node=self._spread(field.undefined, target.node)))
            rounded.steps = np.where(rounded.undefined, stand_in.steps, rounded.steps)
        return Column(field, target.node, rounded, shown, mask)

    @cached_property
    def printout(self) -> Printout:
        layout = self.problem.output
        repeats = [line.repeat for line in layout.lines] if isinstance(layout, Text) else []
        printable = [
            Printable(
                each.field, each.rounded.steps.reshape(each.node.shape), each.shown.reshape(each.node.shape)
            )
            for each in self.columns
        ]
        with blamed_on(self.problem.path, first_line(self.problem.formula)):
            return print_cells(layout, printable, [tuple(map(self._size, each)) for each in repeats])

    def _size(self, size: object) -> int:
        if isinstance(size, int):
            return size
        if callable(size):
            return operator.index(Array(derive(self.problem, self.named, size)))
        return operator.index(Array(node_named(self.problem, self.named, str(size))))

    @property
    def answer(self) -> str:
        return self.printout.text

    @cached_property
    def _always_advisory(self) -> str | None:
        for column in self.columns:
            if (column.rounded.undefined & column.shown).any():
                return f"the formula leaves {column.field.name} undefined"
            if column.rounded.assumed:
                return f"{column.field.name} rests on two values that no precision tells apart"
        for reason, condition in {} if self._is_mutant else self.problem.advisory.items():
            holds = self._round(
                Target(operations.number(derive(self.problem, self.named, condition)), _WHOLE)
            )
            if holds.steps.any():
                return reason
        return None

    def allowance(self, precision: Precision | None = None) -> Allowance:
        """By default at the problem's own precision."""
        precision = precision or self.problem.precision
        if precision not in self._allowances:
            self._allowances[precision] = self._allow(precision)
        return self._allowances[precision]

    def _allow(self, precision: Precision) -> Allowance:
        sides, advisory = [], self._always_advisory
        if (float_type := FLOAT_TYPES.get(precision)) is None:
            return Allowance([Range(*np.zeros((2, each.shown.size))) for each in self.columns], advisory)
        # A listed form rewrites the right formula, and might undo a mistake.
        forms = () if self._is_mutant else self.problem.forms
        bounded = bounds_of_forms(self.problem, self.case, self.named, forms, float_type)
        for column, (_, rounding), bounds in zip(self.columns, self._targets, bounded, strict=True):
            self._check_forms(column, bounds)
            distance = np.where(column.shown, allowance(bounds, rounding, float_type), 0)
            sides.append(rounding.span(column.rounded.steps, column.rounded.offset, distance))
            in_doubt = column.mask is not None and propagate([column.mask], float_type)[0].radius.any()
            if in_doubt or is_blunt(column.rounded.size, np.maximum(*sides[-1])).any():
                advisory = advisory or f"{precision} cannot bound {column.field.name} on this input"
        return Allowance(sides, advisory)

    def _check_forms(self, column: Column, bounds: Sequence[Bound]) -> None:
        for form, other in zip(self.problem.forms, bounds[1:], strict=False):
            if (np.abs(other.mid - bounds[0].mid) > other.radius + bounds[0].radius).any():
                with blamed_on(self.problem.path, first_line(next(iter(form.values())))):
                    raise AuthorError(f"this form gives another {column.field.name} than the formula does")
