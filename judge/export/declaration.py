"""A problem's input declaration, as source that needs only the standard library."""

import ast
import math
from collections.abc import Callable
from decimal import Decimal
from types import FunctionType
from typing import Any, NamedTuple

from judge.errors import AuthorError
from judge.files import label
from judge.problems.case import DECIMAL_DIGITS
from judge.problems.fields import InputField, Int, Quantity, Word, dimensions, names_in
from judge.problems.formats import Parser, Text
from judge.problems.problem import Problem
from judge.problems.tokens import MAX_DIGITS

_PORTABLE = "one expression of single values, with built-in functions and `math`"

Callers = tuple[Callable[..., Any], ...]


class Declaration(NamedTuple):
    source: str
    unchecked: list[str]  # the rules that could not be carried


class _Code(str):
    def __repr__(self) -> str:
        return str(self)


def declare(problem: Problem) -> Declaration:
    layout, unchecked = problem.input, list[str]()
    if isinstance(layout, Parser):
        return Declaration("DECLARATION = None\n", ["the input at all, since it is declared by no fields"])
    lines = layout.lines if isinstance(layout, Text) else ()
    # In a Line, a field's own shape is without the repeat's axes.
    own = {item.name: item for line in lines for item in line.items if not isinstance(item, str)}
    fields = {
        each.name: _field(problem, each, getattr(own.get(each.name, each), "shape", ()), unchecked)
        for each in problem.fields
    }
    tests = {rule: _quantity(problem, test) for rule, test in problem.constraints.items()}
    unchecked += [f"the rule that {rule}" for rule, test in tests.items() if test is None]
    entries: dict[str, Any] = {
        "fields": fields,
        "constraints": {rule: test for rule, test in tests.items() if test is not None},
        "digits": MAX_DIGITS,
        "precision": DECIMAL_DIGITS,
        "unchecked": unchecked,
    }
    if isinstance(layout, Text):
        entries["lines"] = [
            {
                "fields": [each.name for each in line.fields],
                "repeat": _sizes(problem, line.fields[0].name, line.repeat),
                "separator": line.separator,
                "row_separator": line.row_separator,
            }
            for line in lines
        ]
    else:
        written = [each.name for each in layout.written]
        entries |= {"written": written, "layout": layout.layout, "quote": layout.quote}
    body = "".join(f"    {key!r}: {_on_lines(value)},\n" for key, value in entries.items())
    head = f'"""The input of {problem.name}."""\n\nimport math\nfrom decimal import Decimal\n\n'
    return Declaration(f"{head}DECLARATION = {{\n{body}}}\n", unchecked)


def _on_lines(value: object) -> str:
    if isinstance(value, dict) and value:
        return "{\n" + "".join(f"        {key!r}: {each!r},\n" for key, each in value.items()) + "    }"
    if isinstance(value, list) and value:
        return "[\n" + "".join(f"        {each!r},\n" for each in value) + "    ]"
    return repr(value)


def _field(problem: Problem, field: InputField, shape: Any, unchecked: list[str]) -> dict[str, Any]:
    sizes = _sizes(problem, field.name, dimensions(shape))
    if isinstance(field, Word):
        return {"kind": "word", "shape": sizes, "choices": list(field.choices)}
    low, high = _quantity(problem, field.low), _quantity(problem, field.high)
    unchecked += [
        f"the {end} bound of {field.name}" for end, b in (("lower", low), ("upper", high)) if b is None
    ]
    if getattr(field, "decimals", None) is not None:
        unchecked.append(f"the number of decimals in {field.name}")
    return {
        "kind": "integer" if isinstance(field, Int) else "decimal",
        "shape": sizes,
        "low": low,
        "high": high,
    }


def _sizes(problem: Problem, name: str, shape: tuple[Quantity, ...]) -> list[object]:
    sizes = [_quantity(problem, size) for size in shape]
    if None in sizes:
        raise AuthorError(
            f"{label(problem.path)}: the shape of {name} cannot go into an input validator. "
            f"Write each size as {_PORTABLE}."
        )
    return sizes


def _quantity(problem: Problem, quantity: Quantity) -> object:
    if callable(quantity):
        return _function(problem, quantity)
    if isinstance(quantity, tuple):  # a bound for each column
        return None
    return quantity if isinstance(quantity, str | int) else Decimal(str(quantity))


def _function(problem: Problem, function: Callable[..., Any], callers: Callers = ()) -> _Code | None:
    """Rewrite a function as a lambda that brings its constants along, or return None."""
    parameters = names_in(function)
    body = _body(problem, function)
    # Functions of arrays rely on numpy.
    takes_arrays = any(dimensions(each.shape) for each in problem.fields if each.name in parameters)
    if body is None or function in callers or (takes_arrays and not callers):
        return None
    code = function.__code__
    defaults = zip(
        reversed(code.co_varnames[: code.co_argcount]), reversed(function.__defaults__ or ()), strict=False
    )
    closure = zip(code.co_freevars, (cell.cell_contents for cell in function.__closure__ or ()), strict=True)
    scope = {**function.__globals__, **dict(closure), **dict(defaults), **(function.__kwdefaults__ or {})}
    used = {node.id for node in ast.walk(body) if isinstance(node, ast.Name)}
    constants = {
        name: _constant(problem, scope[name], (*callers, function))
        for name in sorted(used & scope.keys() - set(parameters))
    }
    if None in constants.values():
        return None
    bound = ["*", *(f"{name}={value}" for name, value in constants.items())] if constants else []
    return _Code(f"lambda {', '.join([*parameters, *bound])}: {ast.unparse(body)}")


def _constant(problem: Problem, value: object, callers: Callers) -> str | None:
    if type(value) in (tuple, list) and isinstance(value, tuple | list):
        parts = [_constant(problem, each, callers) for each in value]
        return None if None in parts else f"({''.join(f'{part}, ' for part in parts)})"
    if value is math or value is Decimal:
        return "math" if value is math else "Decimal"
    if callable(value) and getattr(math, name := getattr(value, "__name__", ""), None) is value:
        return f"math.{name}"
    # Defaults become keyword-only here, so a helper that has some could not be called as before.
    if isinstance(value, FunctionType) and not value.__defaults__:
        return _function(problem, value, callers)
    if type(value) is float:
        return f"float('{value}')"
    return repr(value) if type(value) in (int, bool, str, Decimal) else None


def _body(problem: Problem, function: Callable[..., Any]) -> ast.expr | None:
    """Find the one expression that a function of the reference's file returns."""
    code = getattr(function, "__code__", None)
    if code is None or code.co_filename != str(problem.path):
        return None
    # Several lambdas may share a line, so they are told apart by where their instructions came from.
    starts = {(line, column) for line, _, column, end in code.co_positions() if end}
    for node in ast.walk(ast.parse(problem.source)):
        if not isinstance(node, ast.Lambda | ast.FunctionDef) or node.lineno != code.co_firstlineno:
            continue
        if isinstance(node, ast.Lambda):
            inside = {(n.lineno, n.col_offset) for n in ast.walk(node.body) if isinstance(n, ast.expr)}
            if code.co_name == "<lambda>" and starts & inside and not isinstance(node.body, ast.Lambda):
                return node.body
        elif node.name == code.co_name:
            first, *rest = node.body[ast.get_docstring(node) is not None :] or node.body
            return first.value if isinstance(first, ast.Return) and not rest else None
    return None
