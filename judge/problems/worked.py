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
from judge.numerics.bound_pass import propagate
from judge.numerics.floats import FLOAT_TYPES, Bools, Floats
from judge.numerics.graph import Node
from judge.numerics.ranges import allowance, is_blunt
from judge.problems.answer_writer import Printable, Printout, print_cells
from judge.problems.author_errors import blamed_on, first_line
from judge.problems.case import Case
from judge.problems.fields import Fixed, OutputField
from judge.problems.formats import Text
from judge.problems.problem import Precision, Problem, Replacements
from judge.problems.trace import Named, derive, node_named, replace_values, trace


@dataclass
class Column:
    """One output field. Its arrays are flat."""

    field: OutputField
    node: Node
    rounded: Rounded
    shown: Bools
    mask: Node | None

    @property
    def decimals(self) -> int:
        return decimals_of(self.field)


@dataclass(frozen=True)
class Allowance:
    reaches: list[Floats]  # for each column and cell, in steps
    advisory: str | None  # why the case cannot fail a solution


def decimals_of(field: OutputField) -> int:
    return field.decimals if isinstance(field, Fixed) else 0


class Worked:
    """A solved input. With `mutant`, it is solved by that wrong formula."""

    def __init__(
        self, problem: Problem, case: Case, *, shortcut: bool = True, mutant: Replacements | None = None
    ):
        self.problem, self.case = problem, case
        self._shortcut, self._is_mutant = shortcut, mutant is not None
        self._allowances: dict[str, Allowance] = {}
        self.named = replace_values(problem, case, trace(problem, case), mutant or {})
        nodes = self._outputs(self.named)
        ties = "even" if problem.ties == "even" else "away"
        targets = [
            Target(node, decimals_of(each), ties) for node, each in zip(nodes, problem.printed, strict=True)
        ]
        rounded = round_cells(targets, shortcut=shortcut)
        self.columns = list(map(self._column, problem.printed, targets, rounded))

    def _outputs(self, named: Named) -> list[Node]:
        return [
            operations.number(node_named(self.problem, named, each.name)) for each in self.problem.printed
        ]

    def _spread(self, name: str, like: Node) -> Node:
        with blamed_on(self.problem.path, first_line(self.problem.formula)):
            return operations.broadcast(
                operations.number(node_named(self.problem, self.named, name)), like.shape
            )

    def _round(self, target: Target) -> Rounded:
        return round_cells([target], shortcut=self._shortcut)[0]

    def _column(self, field: OutputField, target: Target, rounded: Rounded) -> Column:
        mask, shown = None, np.ones(rounded.steps.shape, bool)
        if isinstance(field, Fixed) and field.only:
            mask = self._spread(field.only, target.node)
            shown = self._round(Target(mask, 0)).steps != 0
        if isinstance(field, Fixed) and field.undefined and rounded.undefined.any():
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
            holds = self._round(Target(operations.number(derive(self.problem, self.named, condition)), 0))
            if holds.steps.any():
                return reason
        return None

    def allowance(self, precision: Precision) -> Allowance:
        if precision not in self._allowances:
            self._allowances[precision] = self._allow(precision)
        return self._allowances[precision]

    def _allow(self, precision: Precision) -> Allowance:
        if precision == "exact":
            return Allowance([np.zeros(each.shown.shape) for each in self.columns], self._always_advisory)
        float_type, count = FLOAT_TYPES[precision], len(self.columns)
        # A listed form rewrites the right formula, and might undo a mistake.
        rewrites = () if self._is_mutant else self.problem.forms
        forms = [
            self.named,
            *(replace_values(self.problem, self.case, self.named, each) for each in rewrites),
        ]
        bounds = propagate([node for named in forms for node in self._outputs(named)], float_type)
        reaches, advisory = [], self._always_advisory
        for index, column in enumerate(self.columns):
            self._check_forms(column, bounds[index::count])
            reach = np.where(column.shown, allowance(bounds[index::count], column.decimals, float_type), 0)
            in_doubt = column.mask is not None and propagate([column.mask], float_type)[0].radius.any()
            if in_doubt or is_blunt(column.rounded, reach).any():
                advisory = advisory or f"{precision} cannot bound {column.field.name} on this input"
            reaches.append(reach)
        return Allowance(reaches, advisory)

    def _check_forms(self, column: Column, bounds: Sequence[Bound]) -> None:
        for form, other in zip(self.problem.forms, bounds[1:], strict=False):
            if (np.abs(other.mid - bounds[0].mid) > other.radius + bounds[0].radius).any():
                with blamed_on(self.problem.path, first_line(next(iter(form.values())))):
                    raise AuthorError(f"this form gives another {column.field.name} than the formula does")
