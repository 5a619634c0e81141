"""One place in a reference's source, as the rules of the catalogue see it."""

import ast
from collections.abc import Mapping
from copy import copy
from functools import cached_property
from typing import Any, NamedTuple

from judge.mutants.mutant import Trigger
from judge.mutants.probe import Seen
from judge.mutants.strengths import Strengths
from judge.mutants.syntax import name_of
from judge.mutants.variables import Variables


class Edit(NamedTuple):
    id: str
    code: str
    strengths: Strengths = Strengths()
    trigger: Trigger = "always"
    watched: ast.AST | None = None  # by default the place itself
    target: ast.AST | None = None  # likewise
    is_everywhere: bool = False  # at each use of the target, which is a name


def code(node: ast.AST) -> str:
    """In brackets, unless it can stand as an operand."""
    is_tight = isinstance(
        node, ast.Name | ast.Call | ast.Subscript | ast.Attribute | ast.Constant | ast.ListComp
    )
    return (
        ast.unparse(node)
        if is_tight or isinstance(node, ast.GeneratorExp | ast.Tuple)
        else f"({ast.unparse(node)})"
    )


def altered(node: ast.AST, **fields: Any) -> str:
    new = copy(node)
    vars(new).update(fields)
    return ast.unparse(new)


class Source(NamedTuple):
    """What is known of a whole file."""

    seen: Mapping[int, Seen]
    variables: Variables
    parameter: str  # a formula's name for its input


class Place:
    def __init__(self, node: Any, parent: Any, source: Source) -> None:
        self.node, self.parent = node, parent
        self._seen, self.variables, parameter = source
        self.own = self.values(node)
        self.callee = self.own.callee or name_of(node)
        # A field of a formula's input, as in `case.x`.
        self.is_input = isinstance(node, ast.Attribute) and getattr(node.value, "id", None) == parameter

    @cached_property
    def text(self) -> str:
        return ast.unparse(self.node)

    def values(self, node: Any) -> Seen:
        if isinstance(node, ast.Constant):
            return Seen({int: "int", float: "real"}.get(type(node.value), ""))
        return self._seen.get(node.site, Seen())

    def kind(self, node: ast.AST) -> str:
        """Of a number or an array. A list has none, since operators do not compute on it."""
        return self.values(node).kind if self.values(node).axes >= 0 else ""
