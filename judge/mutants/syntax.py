"""A reference's source as numbered places, and the calls to the probe that are written around them."""

import ast
import re
from collections import Counter
from collections.abc import Mapping
from types import CodeType
from typing import Any

from judge.mutants.variables import Variables

# An expression's number is its place in the walk of its file, after so many for each earlier file.
SITES_PER_FILE = 1 << 20
RANKINGS = {"argmax": None, "argmin": None, "argsort": -1, "top_k": -1}  # with their default axes
_TESTS = {ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge", ast.Eq: "eq", ast.NotEq: "ne"}
_TO_WHOLE = {"floor": 0, "ceil": 0, "trunc": 0, "int": 0} | dict.fromkeys(
    ("round", "around", "rint", "round_half_even", "round_half_away"), 0.5
)
_DECIMALS = re.compile(r"\.(\d+)f")
_VALUES = (ast.BinOp, ast.UnaryOp, ast.Call, ast.Subscript, ast.Attribute, ast.Name, ast.ListComp, ast.IfExp)
_MODULES = ("np", "numpy", "math", "judge", "statistics")


def numbered(source: str, file: int) -> tuple[ast.Module, dict[int, ast.AST]]:
    tree = ast.parse(source)
    nodes = dict(enumerate(ast.walk(tree), file * SITES_PER_FILE))
    for site, node in nodes.items():
        node.site = site  # type: ignore[attr-defined]
    return tree, nodes


def name_of(call: ast.AST) -> str:
    function = getattr(call, "func", None)
    return str(getattr(function, "id", None) or getattr(function, "attr", ""))


def is_method(call: ast.Call) -> bool:
    return isinstance(call.func, ast.Attribute) and ast.unparse(call.func.value).split(".")[0] not in _MODULES


def operands(call: ast.Call) -> list[ast.expr]:
    """The same for `np.sum(x, 1)` and `x.sum(1)`."""
    return [call.func.value, *call.args] if is_method(call) else call.args  # type: ignore[attr-defined]


def option(call: ast.Call, name: str, place: int | None = None) -> ast.expr | None:
    given = operands(call)[place : place + 1] if place is not None else []
    return next((each.value for each in call.keywords if each.arg == name), given[0] if given else None)


def squared_sum(node: ast.AST, assigned: Mapping[str, ast.expr]) -> ast.BinOp | None:
    """The sum or the difference that this node is the square of."""
    if not isinstance(node, ast.BinOp) or not isinstance(node.op, ast.Pow | ast.Mult):
        return None
    base = assigned.get(getattr(node.left, "id", ""), node.left)
    if not isinstance(base, ast.BinOp) or not isinstance(base.op, ast.Add | ast.Sub):
        return None
    return (
        base
        if ast.unparse(node.right) == ("2" if isinstance(node.op, ast.Pow) else ast.unparse(node.left))
        else None
    )


def _probe(method: str, *args: Any) -> ast.expr:
    given = [each if isinstance(each, ast.expr) else ast.Constant(each) for each in args]
    return ast.Call(ast.Attribute(ast.Name("_probe", ast.Load()), method, ast.Load()), given, [])


def _decimals_in(template: ast.AST | None) -> int | None:
    texts = (
        each.value for each in (ast.walk(template) if template else ()) if isinstance(each, ast.Constant)
    )
    return next((int(match[1]) for text in texts if (match := _DECIMALS.search(str(text)))), None)


def _work_of(*parts: ast.AST) -> int:
    return 1 + sum(isinstance(each, _VALUES[:4]) for part in parts for each in ast.walk(part))


class Replacer(ast.NodeTransformer):
    def __init__(self, sites: tuple[int, ...], code: str) -> None:
        self._sites, self._code = sites, code

    def visit(self, node: ast.AST) -> Any:
        if getattr(node, "site", None) not in self._sites:
            return self.generic_visit(node)
        new: Any = ast.parse(self._code).body[0]
        for each in ast.walk(new):
            ast.copy_location(each, node)
        return new if isinstance(node, ast.stmt) else new.value


class Instrumenter(ast.NodeTransformer):
    """Every loop counts its work, and every choice notes its gap. With `observes`, values are noted too."""

    def __init__(self, file: int, *, observes: bool) -> None:
        self._file, self._observes = file, observes
        self._places: Counter[int] = Counter()
        self._assigned: dict[str, ast.expr] = {}
        self._squared: set[ast.AST] = set()

    def compiled(self, tree: ast.Module, path: str) -> CodeType:
        self._assigned = Variables(tree).assigned_once
        self._squared = set(filter(None, (squared_sum(each, self._assigned) for each in ast.walk(tree))))
        return compile(ast.fix_missing_locations(self.visit(tree)), path, "exec", dont_inherit=True)

    def _place(self, node: Any) -> str:
        """By its line, which a mutant shares with the reference."""
        self._places[node.lineno] += 1
        return f"{self._file}:{node.lineno}:{self._places[node.lineno]}"

    def visit(self, node: Any) -> Any:
        if isinstance(node, ast.pattern | ast.arg):
            return node
        new = super().visit(node)
        is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        if self._observes and isinstance(node, _VALUES) and is_read:
            return _probe("value", node.site, new)  # type: ignore[union-attr]
        return new

    def _ticking(self, node: Any) -> Any:
        work = _work_of(*node.body)
        self.generic_visit(node)
        node.body.insert(
            ast.get_docstring(node) is not None if isinstance(node, ast.FunctionDef) else 0,
            ast.Expr(_probe("tick", work)),
        )
        return node

    visit_FunctionDef = _ticking

    def visit_For(self, node: Any) -> Any:
        site = getattr(node.iter, "site", 0)
        self._ticking(node)
        node.iter = _probe("counted", site, node.iter) if self._observes else node.iter
        return node

    def visit_While(self, node: Any) -> Any:
        self._ticking(node)
        node.body[:0] = [ast.Expr(_probe("turns", node.site))] if self._observes else []
        return node

    def _comprehension(self, node: Any) -> Any:
        work, sites = _work_of(node), [getattr(each.iter, "site", 0) for each in node.generators]
        self.generic_visit(node)
        node.generators[-1].ifs.insert(0, _probe("tick", work))
        for each, site in zip(node.generators, sites if self._observes else (), strict=False):
            each.iter = _probe("counted", site, each.iter)
        return node

    visit_ListComp = visit_GeneratorExp = visit_SetComp = visit_DictComp = _comprehension

    def visit_Compare(self, node: Any) -> Any:
        self.generic_visit(node)
        if len(node.ops) > 1 or not (test := _TESTS.get(type(node.ops[0]))):
            return node
        function = ast.Attribute(ast.Name("_operator", ast.Load()), test, ast.Load())
        return _probe("compared", self._place(node), function, node.left, node.comparators[0])

    def _rounding(self, node: Any, value: ast.expr, decimals: Any, shift: float = 0.5) -> ast.expr:
        if decimals is None or isinstance(value, ast.Starred):
            return value
        return _probe("rounding", self._place(node), value, decimals, shift)

    def visit_FormattedValue(self, node: Any) -> Any:
        node.value = self._rounding(node, self.visit(node.value), _decimals_in(node.format_spec))
        return node

    def visit_BinOp(self, node: Any) -> Any:
        decimals = _decimals_in(node.left) if isinstance(node.op, ast.Mod) else None
        self.generic_visit(node)
        if node in self._squared:  # an expanded square goes wrong where the two parts cancel
            apply = ast.Attribute(
                ast.Name("_operator", ast.Load()), type(node.op).__name__.lower(), ast.Load()
            )
            return _probe("compared", f"{self._file}:{node.lineno}:sum", apply, node.left, node.right)
        node.right = self._rounding(node, node.right, decimals)
        return node

    def visit_Call(self, node: Any) -> Any:
        # A parameter may stand for a function, as in `def formula(case, nearest=round_half_even)`.
        name, count = getattr(self._assigned.get(name_of(node)), "id", name_of(node)), len(node.args)
        is_own, function = is_method(node), node.func
        second = option(node, "axis" if name in RANKINGS else "decimals", None if name == "top_k" else 1)
        # It is evaluated once more, so it must be free of effects.
        parts = ast.walk(second) if second else ()
        is_plain = not any(isinstance(each, ast.Call | ast.Starred) for each in parts)
        second = ast.parse(ast.unparse(second), mode="eval").body if second and is_plain else None
        decimals = _decimals_in(node) if name == "format" else None
        step = re.search(r"\.(0*1)", ast.unparse(node.args[0])) if name == "quantize" and count else None
        node.args, node.keywords = list(map(self.visit, node.args)), list(map(self.visit, node.keywords))
        if isinstance(function, ast.Attribute):
            function.value = self.visit(function.value)
        elif self._observes:
            node.func = _probe("callee", node.site, function)
        first: Any = function.value if is_own else node.args[0] if count else None
        if first is None or isinstance(first, ast.Starred) or not is_plain:
            return node
        if name in RANKINGS:
            first = _probe("ranking", self._place(node), first, second or RANKINGS[name])
        elif name in _TO_WHOLE:
            first = self._rounding(node, first, second if second and _TO_WHOLE[name] else 0, _TO_WHOLE[name])
        elif step:
            first = self._rounding(node, first, len(step[1]))
        elif name == "format":
            node.args = [self._rounding(node, each, decimals) for each in node.args]
            return node
        elif (name, is_own) in (("sorted", False), ("sort", True)) or option(node, "key"):
            self._note_keys(node, name)
        if is_own:
            function.value = first
        else:
            node.args[0] = first
        return node

    def _note_keys(self, node: ast.Call, name: str) -> None:
        key = next((each for each in node.keywords if each.arg == "key"), None)
        if key:
            key.value = _probe("keyed", self._place(node), key.value)
        elif name == "sorted":
            node.keywords.append(ast.keyword("key", _probe("keyed", self._place(node), None)))
