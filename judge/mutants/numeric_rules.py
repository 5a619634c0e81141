"""Mistakes in a program's arithmetic. Each rule yields the edits that apply at one place."""

import ast
from collections.abc import Iterator

from judge.mutants.places import Edit, Place, altered, code
from judge.mutants.strengths import (
    CEILINGS,
    CUT_OFFS,
    DECIMALS,
    EPSILONS,
    INTEGER_LIMITS,
    SENTINELS,
    SMALL,
    SNAPS,
    Strengths,
)
from judge.mutants.syntax import is_method, operands, option, squared_sum

_NEAR_ZERO = {"exp": "1 + {}", "sigmoid": "0.5 + {} / 4", "cos": "1.0"} | dict.fromkeys(
    ("tanh", "sin", "tan", "log1p", "expm1", "arctan", "atan"), "{}"
)
_ROUNDINGS = ("floor", "int", "round", "rint", "round_half_even", "round_half_away")
_LIBRARY = (*_NEAR_ZERO, "sqrt", "log", "erf")
# Their value is one of their arguments', which has mutants of its own.
_CHOOSING = (
    "where",
    "max",
    "min",
    "maximum",
    "minimum",
    "abs",
    "array",
    "stack",
    "reshape",
    "swapaxes",
    "transpose",
    "zeros",
    "copy",
)


def _is_constant(at: Place) -> bool:
    if isinstance(at.node, ast.Constant):
        return isinstance(at.node.value, float) and len(repr(at.node.value)) > 7
    return at.text.removesuffix("()").rpartition(".")[2] in ("pi", "tau") and not isinstance(
        at.parent, ast.Call
    )


def values(at: Place) -> Iterator[Edit]:
    text = at.text
    if _is_constant(at) or at.callee == "pi":
        yield Edit("truncated-constant", f"$rounded({text}, ($c))", DECIMALS)
        return
    is_computed = isinstance(at.node, ast.BinOp | ast.Call) and at.callee not in _CHOOSING
    if at.own.kind != "real" or not (is_computed or at.is_input):
        return
    yield Edit("float32", f"$float32({text})")
    yield Edit("clamped-value", f"$clamped({text}, ($c))", CEILINGS, "above")
    # A hunt for these in every part of an expression would mostly find the same inputs again.
    is_kept = isinstance(at.parent, ast.Assign | ast.Return | ast.ListComp) or at.callee in _LIBRARY
    decimals, epsilons = (each if is_kept or at.is_input else each.unhunted for each in (DECIMALS, EPSILONS))
    yield Edit("rounded-early", f"$rounded({text}, ($c))", decimals)
    yield Edit("small-terms-dropped", f"$flushed({text}, ($c))", epsilons, "below")
    yield Edit("snapped-value", f"$snapped({text}, ($c))", SNAPS if is_kept else SNAPS.unhunted)
    if at.is_input and at.own.low >= 0:
        yield from _guards(at.node)
        yield Edit("extra-epsilon", f"$where({text} == 0, $c, {text})", EPSILONS, "added")


def _guards(value: ast.expr) -> Iterator[Edit]:
    yield Edit("extra-epsilon", f"{code(value)} + ($c)", EPSILONS, "added", value, value)
    yield Edit("extra-epsilon", f"$at_least({ast.unparse(value)}, ($c))", EPSILONS, "added", value, value)


def guards(at: Place) -> Iterator[Edit]:
    node = at.node
    if (
        isinstance(node, ast.BinOp)
        and isinstance(node.op, ast.Div)
        and not isinstance(node.right, ast.Constant)
    ):
        if at.kind(node.right) == "real":
            yield from _guards(node.right)
            zeroed = f"$where(abs({ast.unparse(node.right)}) < $c, 0.0, {at.text})"
            yield Edit("extra-epsilon", zeroed, EPSILONS, "below", node.right)
        elif at.kind(node.right) == "int":
            yield next(_guards(node.right))
    if at.callee in ("sqrt", "log") and len(node.args) == 1 and at.kind(node.args[0]):
        yield from _guards(node.args[0])
    if isinstance(node, ast.Compare) and len(node.ops) == 1:
        a, b, test = node.left, node.comparators[0], node.ops[0]
        if not {"real", "fraction"} & {at.kind(a), at.kind(b)}:
            return
        if isinstance(test, ast.Eq | ast.NotEq):
            sign = "<=" if isinstance(test, ast.Eq) else ">"
            yield Edit("extra-epsilon", f"abs({code(a)} - {code(b)}) {sign} ($c)", EPSILONS)
        else:
            for sign in "+-":
                yield Edit("extra-epsilon", f"{code(b)} {sign} ($c)", EPSILONS, "near", target=b)
    if at.callee in _ROUNDINGS and node.args and at.kind(node.args[0]) == "real":
        yield next(_guards(node.args[0]))


def library_calls(at: Place) -> Iterator[Edit]:
    if at.callee not in _LIBRARY or len(at.node.args) != 1 or at.kind(given := at.node.args[0]) != "real":
        return
    yield from _inexact_calls(at.callee, at.node, given)
    # People write one helper for all calls. An input that exposes it at any one place exposes that too.
    if isinstance(at.node.func, ast.Name | ast.Attribute) and not is_method(at.node):
        x = ast.Name("_x")
        for each in _inexact_calls(at.callee, ast.Call(at.node.func, [x], []), x):
            call = f"{code(at.node.func)}({each.code})" if each.target else each.code
            if each.strengths != Strengths():
                helper = f"(lambda _x: {call})"
                yield Edit(each.id, helper, each.strengths.unhunted, target=at.node.func, is_everywhere=True)


def _inexact_calls(callee: str, call: ast.Call, given: ast.expr) -> Iterator[Edit]:
    x, text = ast.unparse(given), ast.unparse(call)
    yield Edit("float32", f"$float32({altered(call, args=[ast.Name(f'$float32({x})')])})")
    if shortcut := _NEAR_ZERO.get(callee):
        small = f"$where(abs({x}) < $c, {shortcut.format(code(given))}, {text})"
        yield Edit("small-value-shortcut", small, SMALL, "below", given)
    if callee in ("exp", "sigmoid", "tanh"):
        yield Edit("clamped-value", f"$clamped({x}, ($c))", CUT_OFFS, "above", given, given)
    if callee == "exp":
        for test in ("<", "<="):
            dropped = f"$where({code(given)} {test} -$c, 0.0, {text})"
            yield Edit("small-terms-dropped", dropped, CUT_OFFS, "above", given)
    if callee in ("sigmoid", "tanh"):
        ends = f"$where(abs({x}) > $c, $rounded({text}, 0), {text})"
        yield Edit("clamped-value", ends, CUT_OFFS, "above", given)


def sentinels(at: Place) -> Iterator[Edit]:
    node = at.node
    if at.text in ("inf", "math.inf", "np.inf", "float('inf')", "float('-inf')"):
        yield Edit("weak-mask", "-($c)" if "-" in at.text else "($c)", SENTINELS)
    if at.callee == "max" and is_method(node) and (mask := option(node, "where")):
        x, options = node.func.value, [each for each in node.keywords if each.arg != "where"]
        for filler in ("-($c)", f"{code(x)} - ($c)"):
            filled = ast.Name(f"$where({ast.unparse(mask)}, {ast.unparse(x)}, {filler})")
            yield Edit(
                "weak-mask", altered(node, func=ast.Attribute(filled, "max"), keywords=options), SENTINELS
            )


def squares(at: Place) -> Iterator[Edit]:
    node = at.node
    if at.callee in ("var", "std") and at.own.kind == "real" and (given := operands(node)):
        options = ", ".join(map(ast.unparse, [*given[1:], *node.keywords]))
        x = code(given[0])
        variance = f"({x} * {x}).mean({options}) - {x}.mean({options}) ** 2"
        yield Edit("expanded-square", variance if at.callee == "var" else f"abs({variance}) ** 0.5")
    if (base := squared_sum(node, at.variables.assigned_once)) and at.kind(node) == "real":
        a, b, sign = code(base.left), code(base.right), "+" if isinstance(base.op, ast.Add) else "-"
        yield Edit("expanded-square", f"{a} * {a} {sign} 2 * {a} * {b} + {b} * {b}")


def integers(at: Place) -> Iterator[Edit]:
    is_product = isinstance(at.node, ast.BinOp) and isinstance(
        at.node.op, ast.Mult | ast.MatMult | ast.Add | ast.Sub
    )
    if (is_product or at.callee == "sum") and at.kind(at.node) == "int":
        yield Edit("narrow-integer", f"$wrapped({at.text}, ($c))", INTEGER_LIMITS, "above")


def fractions(at: Place) -> Iterator[Edit]:
    if at.callee == "Fraction" and at.own.kind == "fraction":
        yield Edit("inexact-fraction", f"float({at.text})")


def printing(at: Place) -> Iterator[Edit]:
    """For a program. A formula's printing has families and diagnoses of its own."""
    if isinstance(at.node, ast.FormattedValue) and at.kind(value := at.node.value) == "real":
        spec = ast.unparse(at.node.format_spec or ast.Constant("")).strip("f'\"").partition(".")[2]
        if spec.isdigit():
            yield Edit("truncation", f"$truncated({ast.unparse(value)}, {spec})", target=value)
            finer = Strengths((int(spec) + 1, int(spec) + 3), (int(spec) + 2, int(spec) + 4))
            yield Edit("rounded-early", f"$rounded({ast.unparse(value)}, ($c))", finer, target=value)


RULES = (values, guards, library_calls, sentinels, squares, integers, fractions, printing)
