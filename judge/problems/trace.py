"""Recording a problem's formula for one input, and replacing its named values."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Any

import numpy as np

from judge.errors import AuthorError
from judge.files import label
from judge.numerics import operations
from judge.numerics.array import Array, Size, as_node
from judge.numerics.decimals import Decimals, plain
from judge.numerics.decisions import Decisions, Turns
from judge.numerics.graph import Node, rewrite
from judge.numerics.infinity import without_infinity
from judge.numerics.operations import data, integers
from judge.numerics.usual_forms import usual_form
from judge.problems.author_errors import blamed_on, first_line
from judge.problems.case import Case
from judge.problems.fields import OutputField, Real, Word, names_in
from judge.problems.input_writer import write_case
from judge.problems.parser import Reader, walk
from judge.problems.problem import Problem, Replacements

# The input's fields, then the values that the formula named: arrays, sizes and words.
Named = dict[str, Any]


class _Fields:
    """What a formula gets as `case`."""

    def __init__(self, values: Named) -> None:
        vars(self).update(values)

    def __getitem__(self, name: object) -> Any:
        raise AuthorError(f"the input's fields are attributes: write case.{next(iter(vars(self)))}")

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"the input has no field {name!r}, only {', '.join(vars(self))}")


def trace(
    problem: Problem,
    case: Case,
    parts: Replacements | None = None,
    decisions: Decisions | None = None,
    formula: Any = None,
) -> Named:
    """Record the formula, or a mutant of it, with `parts` in place of its parameters' default functions."""
    inputs = {} if problem.has_fields else _parsed(problem, write_case(problem, case))
    for field in problem.fields:
        cells = case[field.name]
        if isinstance(field, Real):
            inputs[field.name] = Array(data(cells, is_input=True))
        elif cells.shape:
            inputs[field.name] = Array(integers(cells.nearest.astype(np.int64)))
        else:
            index = int(cells.tokens.item())
            inputs[field.name] = field.choices[index] if isinstance(field, Word) else Size(index)
    decisions = decisions or Decisions()
    with blamed_on(problem.path, first_line(problem.formula)), decisions.recording():
        named = (formula or problem.formula)(_Fields(inputs), **parts or {})
        if not isinstance(named, Mapping):
            raise AuthorError("the formula must return its values by name: end it with `return locals()`")
        found = inputs | {name: value for name, value in named.items() if isinstance(value, Array | int)}
        for each in problem.printed:
            # What the output refers to may be any constant, or a list of arrays.
            for name in (each.name, each.only, each.undefined):
                if name and (name in named or isinstance(inputs.get(name), str)):
                    found[name] = _as_array(each, name, (inputs | dict(named))[name])
    return found


def _parsed(problem: Problem, text: str) -> Named:
    named = walk(problem, Reader(text)).result
    if not isinstance(named, Mapping):
        raise AuthorError(f"{label(problem.path)}: a formula's parser must end with `return locals()`")
    return {name: _for_a_formula(value) for name, value in named.items() if not isinstance(value, Reader)}


def _for_a_formula(value: Any) -> Any:
    """Numbers that fill a box become an array. Ragged rows stay a list, and words stay words."""
    if isinstance(value, list | tuple):
        parts = [_for_a_formula(each) for each in value]
        shapes = {
            each.shape if isinstance(each, Array) else () if isinstance(each, int) else None for each in parts
        }
        if len(shapes) > 1 or None in shapes:
            return parts
        value = np.array(value, object)
        if all(isinstance(each, int) for each in value.flat):
            return Array(as_node(value.astype(np.int64)))
    if isinstance(value, Decimal | float | np.ndarray):
        cells = np.asarray(value, object)
        return Array(
            data(Decimals([plain(Decimal(str(each))) for each in cells.flat], cells.shape), is_input=True)
        )
    return Size(value) if type(value) is int else value


def _as_array(field: OutputField, name: str, value: Any) -> Array:
    if isinstance(field, Word) and isinstance(value, str):
        if value not in field.choices:
            raise AuthorError(f"{name} is {value!r}, which is not one of {', '.join(field.choices)}")
        value = field.choices.index(value)
    try:
        return Array(as_node(value))
    except AuthorError as error:
        raise AuthorError(f"{name} cannot be printed: {error}") from None


def _node_in(problem: Problem, named: Named, name: str) -> Node:
    with blamed_on(problem.path, first_line(problem.formula)):
        return as_node(look_up(named, name))


def node_named(problem: Problem, named: Named, name: str) -> Node:
    return without_infinity(_node_in(problem, named, name))


def look_up(named: Named, name: str) -> Any:
    if name not in named:
        raise AuthorError(f"the formula returns no value named {name!r}; there are {', '.join(named)}")
    return named[name]


def derive(path: Path, named: Named, function: Callable[..., Any]) -> Node:
    """Call a function whose parameters name fields or values of the formula."""
    with blamed_on(path, first_line(function)):
        return as_node(function(**{name: look_up(named, name) for name in names_in(function)}))


def replace_values(
    problem: Problem, case: Case, named: Named, replacements: Replacements, turns: Turns | None = None
) -> Named:
    """A loop reuses its names, so its steps are varied through the formula's own parameters instead."""
    parameters = list(inspect.signature(problem.formula).parameters)[1:] if replacements else []
    if parts := {name: function for name, function in replacements.items() if name in parameters}:
        named = trace(problem, case, parts, Decisions(turns))
    return replaced(
        problem.path, named, {name: each for name, each in replacements.items() if name not in parts}
    )


def replaced(path: Path, named: Named, replacements: Replacements) -> Named:
    """Replace named values in turn, and with them all that was computed from them."""
    for name, function in replacements.items():
        new = derive(path, named, function)
        with blamed_on(path, first_line(function)):
            old = look_up(named, name)
            if not isinstance(old, Array):
                raise AuthorError(f"{name} is a plain integer: change the arrays that are computed from it")
            named = _substituted(named, old.node, operations.broadcast(new, old.node.shape))
    return named


def _substituted(named: Named, old: Node, new: Node) -> Named:
    return rewritten(named, lambda node, _: new if node is old else None)


def arrays_in(named: Named) -> dict[str, Node]:
    return {name: value.node for name, value in named.items() if isinstance(value, Array)}


def rewritten(named: Named, replacement: Callable[[Node, list[Node]], Node | None]) -> Named:
    arrays = arrays_in(named)
    return named | dict(zip(arrays, map(Array, rewrite(list(arrays.values()), replacement)), strict=True))


def printed_nodes(problem: Problem, named: Named) -> list[Node]:
    return [operations.number(node_named(problem, named, each.name)) for each in problem.printed]


def printed_forms(
    problem: Problem, case: Case, named: Named, forms: Sequence[Replacements], turns: Turns | None = None
) -> list[list[Node]]:
    """The printed values of the formula, of each of these forms, and of its usual form if it has one."""
    versions = [named, *(replace_values(problem, case, named, each, turns) for each in forms)]
    found = [printed_nodes(problem, each) for each in versions]
    if usual := usual_form([_node_in(problem, named, each.name) for each in problem.printed]):
        found.append([operations.number(without_infinity(each)) for each in usual])
    return found
