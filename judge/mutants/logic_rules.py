"""Mistakes in a program's logic. Each rule yields the edits that apply at one place."""

import ast
from collections.abc import Iterator

from judge.mutants.places import Edit, Place, altered, code
from judge.mutants.strengths import Strengths
from judge.mutants.syntax import RANKINGS, is_method, operands, option

_LENGTHS = Strengths((4, 16, 64, 256), (1, 2, 3, 5, 8, 10, 20, 30, 32, 50, 100, 128, 200, 500, 512))
_WHOLE_DEFAULTS = Strengths((10**6, 1))
_REAL_DEFAULTS = Strengths((1e-2, 1e-6), (1.0, 0.1, 1e-3, 1e-4, 1e-5, 1e-8))
_AT_EQUALITY = {ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt}
_OTHER_OPERATOR = {ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Div, ast.Div: ast.FloorDiv}
_OTHER_TIE_RULE = {"ROUND_HALF_UP": "ROUND_HALF_EVEN", "ROUND_HALF_EVEN": "ROUND_HALF_UP"}
_OPPOSITES = {
    "min": "max",
    "argmin": "argmax",
    "minimum": "maximum",
    "sum": "mean",
    "floor": "ceil",
    "sin": "cos",
}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}
# A program that forgets one of these still runs.
_FORGETTABLE = ("abs", "fabs", "sqrt", "exp", "log", "tanh", "sigmoid", "clip", "sorted", "sort", "set")
_REDUCTIONS = ("sum", "mean", "max", "min", "var", "std", "norm", "cumsum", *RANKINGS)


def comparisons(at: Place) -> Iterator[Edit]:
    for index, test in enumerate(at.node.ops if isinstance(at.node, ast.Compare) else ()):
        if other := _AT_EQUALITY.get(type(test)):
            tests = [*at.node.ops[:index], other(), *at.node.ops[index + 1 :]]
            kinds = set(map(at.kind, (at.node.left, *at.node.comparators)))
            is_real = kinds & {"real", "fraction"} and len(tests) == 1
            yield Edit(
                "wrong-comparison", altered(at.node, ops=tests), trigger="tie" if is_real else "always"
            )


def starting_values(at: Place) -> Iterator[Edit]:
    if not isinstance(at.node, ast.Assign):
        return
    targets, values = (getattr(each, "elts", [each]) for each in (at.node.targets[0], at.node.value))
    for target, value in zip(targets, values, strict=False):
        if at.kind(value) not in ("real", "fraction"):
            continue
        name = getattr(target, "id", "")
        # A best so far is compared with each newcomer. A tie with its starting value is a case of its own.
        if name in at.variables.compared and name not in at.variables.assigned_once:
            for share in ("1e-12", "-1e-12"):
                yield Edit("wrong-comparison", f"$nudged({ast.unparse(value)}, {share})", target=value)
        if at.variables.starts(target) and at.values(value).axes == 0:
            starts = (each for each in ("0.0", "float('inf')") if each != ast.unparse(value))
            yield from (Edit("wrong-start", each, target=value) for each in starts)


def variables(at: Place) -> Iterator[Edit]:
    if not isinstance(at.node, ast.Name) or not at.kind(at.node):
        return
    if at.variables.is_outdated(at.node):
        yield Edit("updated-too-early", code(at.variables.assigned_once[at.text]))
    if at.text in at.variables.converted and at.own.axes == 0 and at.own.has_zero:
        defaults = _WHOLE_DEFAULTS if at.own.kind == "int" else _REAL_DEFAULTS
        yield Edit("zero-taken-for-missing", f"({at.text} or ($c))", defaults, is_everywhere=True)


def conditions(at: Place) -> Iterator[Edit]:
    node = at.node
    tests = (
        [node.test]
        if isinstance(node, ast.If | ast.IfExp)
        else node.ifs
        if isinstance(node, ast.comprehension)
        else []
    )
    for test in tests:
        if "__name__" not in ast.unparse(test):
            yield from (Edit("dropped-condition", truth, target=test) for truth in ("True", "False"))
    if isinstance(node, ast.BoolOp):
        for part in node.values:
            yield Edit(
                "dropped-condition", altered(node, values=[each for each in node.values if each is not part])
            )
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitAnd | ast.BitOr) and at.own.kind == "bool":
        for kept, part in ((node.left, node.right), (node.right, node.left)):
            # The part that is left out may still decide the shape.
            neutral = (
                f"& ({code(part)} | True)" if isinstance(node.op, ast.BitAnd) else f"| {code(part)} & False"
            )
            yield Edit("dropped-condition", f"{code(kept)} {neutral}")
    if at.callee == "where" and len(node.args) == 3:
        yield from (
            Edit("dropped-condition", ast.unparse(each)) for each in node.args[1:] if at.values(each).axes
        )
    if isinstance(node, ast.Call) and option(node, "where"):
        unmasked = altered(node, keywords=[each for each in node.keywords if each.arg != "where"])
        yield Edit("maximum-over-masked" if at.callee == "max" else "dropped-condition", unmasked)


def ties(at: Place) -> Iterator[Edit]:
    node = at.node
    if not isinstance(node, ast.Call) or not operands(node):
        return
    first = operands(node)[0]
    for rule in (*node.args, *(each.value for each in node.keywords)) if at.callee == "quantize" else ():
        if other := _OTHER_TIE_RULE.get(ast.unparse(rule).rpartition(".")[2].strip("'")):
            yield Edit("wrong-tie-rule", repr(other), target=rule)
    is_half_up = isinstance(first, ast.BinOp) and isinstance(first.op, ast.Add) and code(first.right) == "0.5"
    if at.callee in ("floor", "int") and is_half_up:
        yield Edit("wrong-tie-rule", f"round({ast.unparse(first)} - 0.5)")
    if at.callee in ("min", "max", "sorted") and option(node, "key") and len(node.args) == 1:
        yield Edit("wrong-tie-rule", f"list({ast.unparse(first)})[::-1]", target=first)
    if isinstance(key := option(node, "key"), ast.Lambda) and isinstance(key.body, ast.Tuple):
        yield Edit("wrong-tie-rule", altered(key.body, elts=key.body.elts[:-1]), target=key.body)
    if at.callee in RANKINGS:
        axis, row = option(node, "axis", None if at.callee == "top_k" else 1), ast.Name("_row")
        changed = (
            {"func": ast.Attribute(row, at.callee)} if is_method(node) else {"args": [row, *node.args[1:]]}
        )
        along = ast.unparse(axis) if axis else RANKINGS[at.callee]
        yield Edit(
            "wrong-tie-rule",
            f"$last_wins(lambda _row: {altered(node, **changed)}, {ast.unparse(first)}, {along})",
        )
    if at.callee in ("round", "rint", "round_half_even") and len(operands(node)) == 1 and not node.keywords:
        yield Edit("wrong-tie-rule", f"$half_away({ast.unparse(first)})", trigger="tie")
    if at.callee in ("round_half_even", "round_half_away", "floor", "round") and at.kind(first) == "real":
        yield Edit("wrong-function", f"$truncated({ast.unparse(first)})", target=first)


def functions(at: Place) -> Iterator[Edit]:
    node = at.node
    if isinstance(node, ast.Attribute) and node.attr == "T" and at.own.axes == 2:
        yield Edit("wrong-axis", f"{code(node.value)}.reshape({code(node)}.shape)")
    if not isinstance(node, ast.Call) or not (given := operands(node)):
        return
    if (other := _OPPOSITES.get(at.callee)) and isinstance(node.func, ast.Attribute):
        yield Edit("wrong-function", altered(node, func=ast.Attribute(node.func.value, other)))
    elif other in ("min", "max"):
        yield Edit("wrong-function", altered(node, func=ast.Name(other)))
    if at.callee in ("max", "min", "maximum", "minimum") and len(node.args) == 2 and at.own.kind:
        yield from (
            Edit("dropped-step", ast.unparse(each))
            for each in node.args
            if not isinstance(each, ast.Constant)
        )
    elif at.callee in _FORGETTABLE and not isinstance(at.parent, ast.Expr):
        yield Edit("dropped-step", ast.unparse(given[0]))
    if at.callee in _REDUCTIONS and at.values(given[0]).axes > 1 and (axis := option(node, "axis", 1)):
        yield Edit("wrong-axis", "-1" if ast.unparse(axis) == "0" else "0", target=axis)
    if at.callee == "max" and at.own.kind == "real" and (is_method(node) or len(node.args) == 1):
        yield Edit("missing-maximum", "0.0")
        yield Edit("maximum-starts-at-zero", f"$at_least({at.text}, 0.0)")
        yield from [Edit("maximum-of-matrix", f"{code(node)}.max()")] if at.own.axes > 0 else ()


def counts(at: Place) -> Iterator[Edit]:
    node = at.node
    parts = list(node.args) if at.callee in ("range", "arange") else []
    parts += [node.lower, node.upper] if isinstance(node, ast.Slice) else []
    parts += [node.slice] if isinstance(node, ast.Subscript) else []
    parts += [node.left, *node.comparators] if isinstance(node, ast.Compare) else []
    if isinstance(node, ast.BinOp):
        parts += [node.right] if isinstance(node.op, ast.Div) else []
        constants = [
            each for each in (node.left, node.right) if isinstance(each, ast.Constant) and at.own.kind
        ]
        if isinstance(node.op, ast.Add | ast.Sub) or at.own.kind == "int":
            parts += constants
        else:  # a factor or a power counts nothing
            parts = [each for each in parts if each not in constants]
            for each in (each for each in constants if at.kind(each) == "int"):
                yield from (Edit("wrong-constant", f"{code(each)} {sign} 1", target=each) for sign in "-+")
    parts += [node.value] if isinstance(node, ast.Assign) and isinstance(node.value, ast.Constant) else []
    for part in filter(None, parts):
        if at.kind(part) == "int":
            yield from (Edit("off-by-one", f"{code(part)} {sign} 1", target=part) for sign in "-+")


def terms(at: Place) -> Iterator[Edit]:
    node = at.node
    if (
        isinstance(node, ast.UnaryOp)
        and isinstance(node.op, ast.USub)
        and not isinstance(node.operand, ast.Constant)
    ):
        yield Edit("wrong-sign", ast.unparse(node.operand))
    if isinstance(node, ast.BinOp) and at.kind(node) in ("real", "int"):
        if isinstance(node.op, ast.Add | ast.Sub | ast.Mult | ast.Div):
            yield Edit("dropped-term", ast.unparse(node.left))
        if isinstance(node.op, ast.Add | ast.Mult):
            yield Edit("dropped-term", ast.unparse(node.right))
        if isinstance(node.op, ast.Pow):
            yield Edit("dropped-step", f"abs({ast.unparse(node.left)})")
    if isinstance(node, ast.BinOp | ast.AugAssign) and (other := _OTHER_OPERATOR.get(type(node.op))):
        is_sign = other in (ast.Add, ast.Sub)
        if at.kind(getattr(node, "value", node)) in ("real", "int"):
            yield Edit("wrong-sign" if is_sign else "wrong-operator", altered(node, op=other()))
    if at.is_input and at.own.kind == "real":
        yield Edit("truncated-to-integer", f"$truncated({at.text})")
        yield Edit("value-ignored", f"0 * {at.text}")
        yield Edit("wrong-sign", f"-{at.text}")
    if at.is_input and at.own.axes > 0:
        yield Edit("first-value-for-all", f"{at.text}[:1] + 0 * {at.text}")
        if at.own.kind == "int" and at.own.has_zero:
            yield Edit("zero-taken-for-missing", f"$where({at.text} == 0, 10**6, {at.text})")


def elements(at: Place) -> Iterator[Edit]:
    node = at.node
    if isinstance(node, ast.For | ast.comprehension):
        items = ast.unparse(node.iter)
        yield from (
            Edit("dropped-element", f"list({items})[{part}]", target=node.iter) for part in (":-1", "1:")
        )
        yield Edit("size-limit", f"$first({items}, ($c))", _LENGTHS, "longer", node.iter, node.iter)
    if isinstance(node, ast.While):
        limited = f"{code(node.test)} and _probe.turns(0) <= ($c)"
        yield Edit("size-limit", limited, _LENGTHS, "longer", node, node.test)
    rows, axis = None, "-1"
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.MatMult):
        rows = node.left
    elif at.callee in ("sum", "mean") and operands(node):
        given = option(node, "axis", 1)
        rows, axis = operands(node)[0], ast.unparse(given) if given else "None"
    if rows and at.values(rows).axes > 0 and "," not in axis:
        yield Edit("dropped-element", f"$cut({ast.unparse(rows)}, -1, {axis})", target=rows)
        yield Edit("size-limit", f"$cut({ast.unparse(rows)}, $c, {axis})", _LENGTHS, "longer", rows, rows)
    elif rows and at.values(rows).axes < 0:
        yield Edit("dropped-element", f"{code(rows)}[:-1]", target=rows)


def statements(at: Place) -> Iterator[Edit]:
    is_store = isinstance(at.node, ast.Assign) and isinstance(at.node.targets[0], ast.Subscript)
    if is_store or isinstance(at.node, ast.Break | ast.Continue | ast.AugAssign):
        yield Edit("dropped-step", "pass")
    if isinstance(at.node, ast.Continue):
        yield Edit("dropped-step", "break")


RULES = (
    comparisons, starting_values, variables, conditions, ties, functions, counts, terms, elements, statements,
)  # fmt: skip
