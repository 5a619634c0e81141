"""Working a problem out for one input: the answer, and how far sound programs may stray from it."""

import operator
from functools import cached_property

import numpy as np

from judge.errors import AuthorError
from judge.numerics import operations
from judge.numerics.answers import Rounded, Target, round_cells
from judge.numerics.array import Array
from judge.numerics.decisions import Decisions
from judge.numerics.graph import Node
from judge.numerics.infinity import without_infinity
from judge.numerics.outcomes import Outcomes
from judge.numerics.precisions import BOUNDED_TYPES, Precision
from judge.problems.allowance import Allowance, Column, exact_allowance, float_allowance, outcomes_for
from judge.problems.answer_writer import Printable, Printout, print_cells
from judge.problems.author_errors import blamed_on, first_line
from judge.problems.case import Case
from judge.problems.fields import OutputField
from judge.problems.formats import Text
from judge.problems.printed_digits import FixedDecimals, rounding_of
from judge.problems.problem import Problem, Replacements
from judge.problems.trace import (
    Named,
    derive,
    node_named,
    printed_forms,
    printed_nodes,
    trace,
)

_WHOLE = FixedDecimals(0)


def repeats_of(problem: Problem, named: Named, decisions: Decisions | None = None) -> list[tuple[int, ...]]:
    """The leading axes of each line of the output."""

    def size(given: object) -> int:
        if isinstance(given, int):
            return given
        node = (
            derive(problem.path, named, given) if callable(given) else node_named(problem, named, str(given))
        )
        with (decisions or Decisions()).recording():
            return operator.index(Array(node))

    lines = problem.output.lines if isinstance(problem.output, Text) else ()
    return [tuple(map(size, line.repeat)) for line in lines]


class Worked:
    """An input that a formula has solved. `decisions` may hold some of them to another outcome."""

    def __init__(
        self, problem: Problem, case: Case, *, shortcut: bool = True, decisions: Decisions | None = None
    ) -> None:
        self.problem, self.case, self._shortcut = problem, case, shortcut
        self._allowances: dict[str, Allowance] = {}
        self.decisions = decisions or Decisions()
        self.named = trace(problem, case, decisions=self.decisions)
        targets = [
            Target(node, rounding_of(field, problem.ties))
            for node, field in zip(printed_nodes(problem, self.named), problem.printed, strict=True)
        ]
        rounded = round_cells(targets, shortcut=shortcut)
        self.columns = list(map(self._column, problem.printed, targets, rounded))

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
        return Column(field, target.node, rounding_of(field, self.problem.ties), rounded, shown, mask)

    @cached_property
    def printout(self) -> Printout:
        printable = [
            Printable(
                each.field, each.rounded.steps.reshape(each.node.shape), each.shown.reshape(each.node.shape)
            )
            for each in self.columns
        ]
        with blamed_on(self.problem.path, first_line(self.problem.formula)):
            return print_cells(
                self.problem.output, printable, repeats_of(self.problem, self.named, self.decisions)
            )

    @property
    def answer(self) -> str:
        return self.printout.text

    @cached_property
    def _always_advisory(self) -> str | None:
        for column in self.columns:
            if (column.rounded.undefined & column.shown).any():
                return f"the formula leaves {column.field.name} undefined"
        for reason, condition in self.problem.advisory.items():
            holds = without_infinity(derive(self.problem.path, self.named, condition))
            if self._round(Target(operations.number(holds), _WHOLE)).steps.any():
                return reason
        return None

    def allowance(self, precision: Precision | None = None) -> Allowance:
        """By default at the problem's own precision."""
        precision = precision or self.problem.precision
        if precision not in self._allowances:
            self._allowances[precision] = self._allow(precision)
        return self._allowances[precision]

    def _allow(self, precision: Precision) -> Allowance:
        if (float_type := BOUNDED_TYPES.get(precision)) is None:
            # In floats such a choice is a close one, and each of its outcomes passes.
            unproved = next((each.field.name for each in self.columns if each.rounded.assumed), None)
            doubt = unproved and f"{unproved} rests on two values that no precision tells apart"
            return exact_allowance(self.columns, self._always_advisory or doubt)
        forms = printed_forms(self.problem, self.case, self.named, self.problem.forms, self.decisions.turns)
        formula, *others = outcomes = outcomes_for(self.columns, forms, float_type)
        for form, other in zip(self.problem.forms, others, strict=False):
            self._check_form(form, formula, other)
        return float_allowance(self.columns, outcomes, float_type, self._always_advisory)

    def _check_form(self, form: Replacements, formula: Outcomes, other: Outcomes) -> None:
        for at, column in enumerate(self.columns):
            pairs = ((mine[at], theirs[at]) for mine in formula.paths for theirs in other.paths)
            if all(
                (np.abs(a.mid - b.mid) > a.radius + b.radius).ravel()[column.shown].any() for a, b in pairs
            ):
                with blamed_on(self.problem.path, first_line(next(iter(form.values())))):
                    raise AuthorError(f"this form gives another {column.field.name} than the formula does")
