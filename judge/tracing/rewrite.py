"""The changes to a program's syntax tree: wherever Python itself would make a float, a traced number is made."""

import ast
from collections.abc import Callable
from copy import copy
from itertools import count
from typing import Any

_OPERATORS = {ast.Div: "quotient", ast.Pow: "power", ast.Mod: "remainder"}
# The methods by which numpy's arrays of integers or words give floats.
_METHODS = ("mean", "std", "var", "astype", "dot", "clip")
_serials = count()


def _helper(name: str, *args: ast.expr) -> ast.expr:
    return ast.Call(ast.Name(f"_judge_{name}", ast.Load()), list(args), [])


def _called(node: ast.AST) -> str:
    function = getattr(node, "func", None)
    return str(getattr(function, "id", None) or getattr(function, "attr", ""))


class Rewriter(ast.NodeTransformer):
    """`keep` gets a name and a literal's digits, and must make that name stand for the number."""

    def __init__(self, source: str, keep: Callable[[str, str], None]) -> None:
        self._lines, self._keep = source.encode().splitlines(), keep
        self.rounds_explicitly = False

    def rewritten(self, tree: ast.AST) -> Any:
        return ast.fix_missing_locations(self.visit(tree))

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        if type(node.value) is not float:
            return node
        text = self._lines[node.lineno - 1][node.col_offset : node.end_col_offset].decode(errors="replace")
        try:
            is_in_place = float(text) == node.value
        except ValueError:  # before Python 3.12, places inside an f-string are not exact
            is_in_place = False
        name = f"_judge_{next(_serials)}"
        self._keep(name, text.replace("_", "") if is_in_place else repr(node.value))
        return ast.copy_location(ast.Name(name, ast.Load()), node)

    def visit_MatchValue(self, node: ast.MatchValue) -> ast.AST:
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if name := _OPERATORS.get(type(node.op)):
            return ast.copy_location(_helper(name, node.left, node.right), node)
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> Any:
        """`a[i] /= b` becomes `a[i] = in_place(a[i], b)`, with `a` and `i` worked out once."""
        self.generic_visit(node)
        if not (name := _OPERATORS.get(type(node.op))):
            return node
        target, before = node.target, []
        for part in ("value", "slice"):
            inner = getattr(target, part, None)
            if inner is not None and any(isinstance(each, ast.Call) for each in ast.walk(inner)):
                held = f"_judge_held_{next(_serials)}"
                index = ast.Subscript(ast.Name("_judge_index", ast.Load()), inner, ast.Load())
                before.append(ast.Assign([ast.Name(held, ast.Store())], index if part == "slice" else inner))
                setattr(target, part, ast.Name(held, ast.Load()))
        old = copy(target)
        old.ctx = ast.Load()
        assignment = ast.Assign([target], _helper(f"{name}_in_place", old, node.value))
        return [ast.copy_location(each, node) for each in (*before, assignment)]

    def visit_Call(self, node: ast.Call) -> ast.AST:
        name, first = _called(node), node.args[0] if node.args else None
        if name == "quantize" or (name in ("floor", "int") and first and _adds_a_half(first)):
            self.rounds_explicitly = True
        self.generic_visit(node)
        if (
            name in ("Decimal", "Fraction")
            and isinstance(first, ast.Call)
            and _called(first) in ("str", "repr")
        ):
            node.args[0] = _helper("digits", first.func, *first.args)
        if isinstance(node.func, ast.Attribute) and name in _METHODS:
            node.func.value = _helper("receiver", node.func.value)
        return node


def _adds_a_half(node: ast.expr) -> bool:
    if not isinstance(node, ast.BinOp) or not isinstance(node.op, ast.Add | ast.Sub):
        return False
    return any(getattr(each, "value", None) == 0.5 or _adds_a_half(each) for each in (node.left, node.right))
