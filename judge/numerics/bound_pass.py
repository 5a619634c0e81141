"""The fast pass: evaluate a graph in numpy, and bound the error of computing it in a given format."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from judge.numerics import choice_bounds as choice
from judge.numerics import smooth_bounds as smooth
from judge.numerics.bound import Bound, Terms
from judge.numerics.decimals import Decimals
from judge.numerics.floats import FLOAT64, Bools, Floats, FloatType
from judge.numerics.graph import Node, evaluate

# The radii are rounded too: by about 1e-16 of themselves in each of at most millions of operations.
_RADIUS_ROUNDING = 1 + 1e-6

_RULES: dict[str, Callable[..., Bound]] = {
    "add": smooth.add,
    "mul": smooth.multiply,
    "div": smooth.divide,
    "pow": smooth.power,
    "sum": smooth.total,
    "cumsum": smooth.running_total,
    "exp": smooth.exp,
    "log": smooth.log,
    "tanh": smooth.tanh,
    "sigmoid": smooth.sigmoid,
    "erf": smooth.erf,
    "sin": smooth.sin,
    "cos": smooth.cos,
    "quotient": choice.quotient,
    "sort": choice.sort,
    "argsort": choice.argsort,
}


def propagate(roots: Sequence[Node], float_type: FloatType) -> list[Bound]:
    _keep_freed_memory()
    with np.errstate(all="ignore"):
        bounds = evaluate(roots, lambda node, args: _checked(float_type, node, _step(float_type, node, args)))
        return [Bound(each.mid, np.asarray(each.radius * _RADIUS_ROUNDING)) for each in bounds]


@cache
def _keep_freed_memory() -> None:
    """Half the time of a large pass went into page faults, as glibc gave each temporary array back.

    It keeps twice the largest block freed so far, up to 32 MB (see mallopt). This one is never touched.
    """
    np.empty(31 << 20, np.uint8)


def _checked(float_type: FloatType, node: Node, bound: Bound) -> Bound:
    """Mark overflow and nan as unbounded."""
    bound.mid, bound.radius = np.asarray(bound.mid), np.asarray(bound.radius)
    if node.known is not None or node.op in ("move", "neg", "abs", "where", "larger"):
        return bound
    if bound.most.max(initial=0) <= float_type.largest:
        return bound
    finite = bound.most <= float_type.largest
    summed = bound.summed and bound.summed._replace(carried=np.where(finite, bound.summed.carried, np.inf))
    return Bound(
        np.where(finite, bound.mid, 0), np.where(finite, bound.radius, np.inf), bound.as_read, summed
    )


def _read(float_type: FloatType, nearest: Floats, held: Bools | bool, as_read: bool) -> Bound:
    size = np.abs(nearest)
    exact = held & (float_type.store(nearest) == nearest) & ((size >= float_type.tiny) | (size == 0))
    return Bound(nearest, (size * float_type.unit + float_type.tiny) * ~exact, as_read)


def _step(float_type: FloatType, node: Node, args: list[Bound]) -> Bound:
    if node.known is not None:
        values = node.known.astype(np.float64)
        if np.abs(values).max(initial=0) < 2.0**float_type.bits:
            return Bound(values, np.zeros(node.shape), as_read=True)
        return _read(float_type, values, np.abs(values) < 2.0**FLOAT64.bits, as_read=False)
    match node.op:
        case "input" | "constant":
            numbers: Decimals = node.detail
            read = _read(float_type, numbers.nearest, numbers.held_exactly, numbers.short)
            # A float32 program may well compare its input with a float64 literal.
            read.as_read &= node.op == "input" or float_type is FLOAT64 or bool(read.exact.all())
            return read
        case "pi":
            return _read(float_type, np.asarray(np.pi), False, as_read=False)
        case "move":
            mid, radius = node.detail(*(a.mid for a in args)), node.detail(*(a.radius for a in args))
            summed = args[0].summed if len(args) == 1 else None
            return Bound(
                mid, radius, all(a.as_read for a in args), summed and Terms(*map(node.detail, summed))
            )
        case "neg":
            return Bound(-args[0].mid, args[0].radius, args[0].as_read, args[0].summed)
        case "abs":
            return Bound(np.abs(args[0].mid), args[0].radius, args[0].as_read)
        case "sqrt":
            return smooth.square_root(float_type, args[0], node.args[0].never_negative)
        case "less" | "equal":
            return choice.compare(float_type, np.less if node.op == "less" else np.equal, *args)
        case "where":
            return choice.where(args[0], args[1], args[2], node.kind == "bool")
        case "larger":
            return choice.larger(*args)
        case "max":
            return choice.largest(*args)
        case "take":
            return choice.take(*args)
        case "floor" | "round":
            return choice.to_integer(float_type, args[0], node.detail)
    return _RULES[node.op](float_type, *args)
