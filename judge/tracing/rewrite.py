"""The changes to a program's syntax tree: where Python would make a float, a traced number is made."""

import ast
from collections.abc import Callable
from copy import copy
from itertools import count
from typing import Any

_OPERATORS = {ast.Div: "quotient", ast.Pow: "power", ast.Mod: "remainder"}
# The methods by which numpy's arrays of integers or words give floats, or leave the order of ties open.
_METHODS = ("mean", "std", "var", "astype", "dot", "clip", "argsort", "argpartition")
# The attributes of `sys.float_info` and `np.finfo` that are floats.
_LIMITS = ("eps", "epsilon", "epsneg", "max", "min", "resolution", "smallest_normal", "tiny")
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
        if type(node.value) is complex:
            return ast.copy_location(_helper("followed", node), node)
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
        if name == "quantize" or (name in ("floor", "int") and first and _rounds_decimals(first)):
            self.rounds_explicitly = True
        is_exact_type = name in ("Decimal", "Fraction")
        if is_exact_type and isinstance(first, ast.Call) and _called(first) in ("str", "repr"):
            node.args[0] = _helper("digits", first.func, *first.args)
        self.generic_visit(node)
        has_type = any(each.arg == "dtype" for each in node.keywords)
        if isinstance(node.func, ast.Attribute) and (name in _METHODS or has_type):
            node.func.value = _helper("receiver", node.func.value)
        return ast.copy_location(_helper("followed", node), node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        self.generic_visit(node)
        is_limit = node.attr in _LIMITS and isinstance(node.ctx, ast.Load)
        return ast.copy_location(_helper("constant", node), node) if is_limit else node


def _rounds_decimals(argument: ast.expr) -> bool:
    """As `v * 100 + 0.5` does. A quantiser's `v / scale + 0.5` says nothing of how numbers are printed."""
    constants = [each.value for each in ast.walk(argument) if isinstance(each, ast.Constant)]
    return 0.5 in constants and any(10**power in constants for power in range(1, 16))
