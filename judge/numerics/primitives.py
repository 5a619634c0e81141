"""The table of primitives. docs/architecture.md shows how to add one."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate
from typing import Any

import numpy as np

from judge.numerics import choice_bounds as choice
from judge.numerics import elimination, exact_cells, matrix_product
from judge.numerics import real_functions as real
from judge.numerics import smooth_bounds as smooth
from judge.numerics.bound import Bound
from judge.numerics.decimals import Decimals
from judge.numerics.exact_cells import Cells
from judge.numerics.floats import Floats, Objects
from judge.numerics.graph import MAX_CELLS, Node, Primitive
from judge.numerics.layouts import (
    Branching,
    CellByCell,
    Leaf,
    Movement,
    Moving,
    RowToCell,
    RowToRow,
    RowToRunning,
    Taking,
)
from judge.numerics.reals import UNDEFINED, Reals, half_away

_CELLS, _ROW_TO_CELL, _ROWS = CellByCell(), RowToCell(), RowToRow()
_FIRST = slice(1)


def _always(*_: Any) -> bool:
    return True


def _if_all(carriers: Sequence[Node]) -> bool:
    return all(each.never_negative for each in carriers)


def _is_small_product(a: Objects, b: Objects) -> bool:
    """numpy multiplies integers without BLAS."""
    return bool(a.size * b.shape[-1] <= MAX_CELLS)


# fmt: off

# Leaves, and movement. The node's detail holds the numbers, or the Movement.
INPUT = Primitive("input", Leaf(), lambda numbers: numbers.nearest, smooth.read_input, Decimals.scaled)
CONSTANT = replace(INPUT, name="constant", bound=smooth.read_constant)
INFINITY = Primitive(  # `infinity.py` takes it out of a graph before the other passes see it
    "infinity", _CELLS, lambda: np.inf, lambda _: Bound(np.zeros(()), np.array(np.inf)), lambda _: UNDEFINED
)
PI = Primitive("pi", _CELLS, lambda: np.pi, smooth.pi, real.pi, never_negative=_always)
MOVE = Primitive(
    "move", Moving(), Movement.__call__, choice.move, Movement.__call__, derivative=lambda *_: (),
    kind=None, never_negative=_if_all, folds=_always, copies=True,
)

# Arithmetic.
_INTEGRAL: dict[str, Any] = {"kind": None, "never_negative": _if_all, "folds": _always}
ADD = Primitive(
    "add", _CELLS, np.add, smooth.add, Reals.add, exact_cells.add, lambda a, b: (1, 1),
    is_sum=True, **_INTEGRAL,
)
MUL = Primitive(
    "mul", _CELLS, np.multiply, smooth.multiply, Reals.mul, exact_cells.multiply, lambda a, b: (b.mid, a.mid),
    kind=None, never_negative=lambda factors: factors[0] is factors[1] or _if_all(factors), folds=_always,
)
DIV = Primitive(
    "div", _CELLS, np.divide, smooth.divide, Reals.div,
    derivative=lambda a, b: (1 / b.mid, -a.mid / b.mid / b.mid), never_negative=_if_all, risky=(1,),
)
NEG = Primitive(
    "neg", _CELLS, np.negative, lambda _, a: Bound(-a.mid, a.radius, a.as_read, a.summed), Reals.neg,
    lambda a: Cells(-a.values, a.places), lambda a: (-1,), kind=None, folds=_always, copies=True,
)
ABS = Primitive(
    "abs", _CELLS, np.abs, lambda _, a: Bound(np.abs(a.mid), a.radius, a.as_read), Reals.abs,
    derivative=lambda a: ((a.low > 0) * 1 - (a.high < 0),),
    kind=None, never_negative=_always, folds=_always, copies=True,
)
QUOTIENT = Primitive(
    "quotient", _CELLS, np.floor_divide, choice.quotient, Reals.quotient,
    kind=None, never_negative=_if_all, folds=lambda top, bottom: bottom.all(), risky=(1,),
)
SUM = Primitive(
    "sum", _ROW_TO_CELL, partial(np.sum, axis=-1), smooth.total, Reals.total,
    lambda rows: Cells(rows.values.sum(-1), rows.places), lambda rows: (1,), is_sum=True, **_INTEGRAL,
)
CUMSUM = Primitive(
    "cumsum", RowToRunning(), partial(np.cumsum, axis=-1), smooth.running_total,
    lambda reals, row: accumulate(row, reals.add), derivative=lambda rows: (1,), is_sum=True, **_INTEGRAL,
)
PROD = Primitive("prod", _ROW_TO_CELL, partial(np.prod, axis=-1), smooth.product, Reals.product, **_INTEGRAL)
MATMUL = Primitive(
    "matmul", matrix_product.RowByColumn(), np.matmul, matrix_product.bound, matrix_product.exact,
    derivative=matrix_product.derivative, kind=None, never_negative=_if_all, folds=_is_small_product,
    is_sum=True,
)
SOLVE = Primitive("solve", _ROWS, elimination.value, elimination.bound, elimination.exact, risky=(0,))
WITH_ROUNDINGS = Primitive(
    "with_roundings", _CELLS, lambda x, count: x + 0 * count, smooth.with_roundings, lambda _, x, count: x,
    derivative=lambda x, count: (1.0, 0.0), carriers=_FIRST, never_negative=_if_all, is_identity=True,
)

# Choices.
LESS = Primitive(
    "less", _CELLS, np.less, partial(choice.compare, np.less), Reals.less,
    kind="bool", never_negative=_always, folds=_always,
)
EQUAL = replace(
    LESS, name="equal", value=np.equal, bound=partial(choice.compare, np.equal), exact=Reals.equal
)
WHERE = Primitive(
    "where", Branching(), np.where, choice.where, Reals.where, exact_cells.where, choice.where_slopes,
    carriers=slice(1, None), copies=True, **_INTEGRAL,
)
LARGER = Primitive(
    "larger", _CELLS, np.maximum, choice.larger, Reals.larger, derivative=choice.larger_slopes,
    kind=None, never_negative=lambda args: any(a.never_negative for a in args), folds=_always, copies=True,
)
MAX = Primitive(
    "max", _ROW_TO_CELL, lambda rows, mask: np.where(mask, rows, -np.inf).max(-1), choice.largest,
    Reals.largest, exact_cells.largest, choice.largest_slopes,
    kind=None, carriers=_FIRST, never_negative=_if_all, folds=lambda rows, mask: mask.any(-1).all(),
)
SORT = Primitive("sort", _ROWS, np.sort, choice.sort, Reals.sort, **_INTEGRAL)
ARGSORT = Primitive(
    "argsort", _ROWS, partial(np.argsort, kind="stable"), choice.argsort, Reals.argsort,
    kind="int", never_negative=_always, folds=_always,
)
STABLE_ARGSORT = replace(ARGSORT, name="stable_argsort")  # even a kernel must keep to its order of ties
TAKE = Primitive(
    "take", Taking(), choice.taken, choice.take, Reals.take, derivative=choice.take_slopes,
    kind=None, carriers=_FIRST, never_negative=_if_all, risky=(1,),
    folds=lambda rows, at: ((at >= -rows.shape[-1]) & (at < rows.shape[-1])).all(),
)


def _to_integer(name: str, value: Callable[[Floats], Any], rule: Callable[..., int]) -> Primitive:
    bound = partial(choice.to_integer, value, to_nearest=rule in (round, half_away))
    exact = partial(Reals.to_integer, rule=rule)
    return Primitive(name, _CELLS, value, bound, exact, kind="int", never_negative=_if_all, rounds=True)


FLOOR = _to_integer("floor", np.floor, math.floor)
TRUNC = _to_integer("trunc", np.trunc, math.trunc)
ROUND_HALF_EVEN = _to_integer("round_half_even", np.rint, round)
ROUND_HALF_AWAY = _to_integer("round_half_away", choice.half_away, half_away)

# Library functions.
_PARTIAL: dict[str, Any] = {"risky": (0,)}
SQRT = Primitive(
    "sqrt", _CELLS, np.sqrt, smooth.square_root, real.sqrt, never_negative=_always,
    derivative=lambda a: (np.where(a.least > 0, 0.5 / np.sqrt(a.mid), 0.0),), **_PARTIAL,
)
EXP = Primitive(
    "exp", _CELLS, np.exp, smooth.exp, real.exp,
    derivative=lambda a: (np.exp(a.mid),), never_negative=_always, **_PARTIAL,
)
POW = Primitive(
    "pow", _CELLS, np.power, smooth.power, real.power, never_negative=lambda args: args[0].never_negative,
    derivative=lambda a, b: (b.mid * a.mid ** (b.mid - 1), a.mid**b.mid * np.log(a.mid)),
    risky=(0, 1),
)
LOG = Primitive("log", _CELLS, np.log, smooth.log, real.log, derivative=lambda a: (1 / a.mid,), **_PARTIAL)
HYPOT = Primitive(
    "hypot", _CELLS, np.hypot, smooth.hypot, real.hypot, derivative=smooth.hypot_slopes,
    never_negative=_always,
)
ARCTAN2 = Primitive("arctan2", _CELLS, np.arctan2, smooth.arctan2, real.arctan2)


def _function(
    name: str, value: Callable[[Floats], Any], exact: Callable[..., Any], slope: Callable[[Bound], Any], *,
    sign: Callable[[Floats], Any] = lambda x: 1.0, units: int = smooth.LIBRARY_UNITS, exact_at: int = 0,
    **traits: Any,
) -> Primitive:
    """`slope` is the steepest over all that a program could hold, and infinite if that leaves the domain.

    `sign` says where the function falls.
    """

    def derivative(x: Bound) -> tuple[Any]:
        return (np.copysign(slope(replace(x, radius=np.zeros(x.mid.shape))), sign(x.mid)),)

    bound = partial(smooth.function, value, slope, units, exact_at)
    return Primitive(name, _CELLS, value, bound, exact, None, derivative, **traits)


def _wave_slope(x: Bound, at_mid: Floats) -> Any:
    """Step by step, the full slope leaves room for programs that shift or reduce the angle themselves."""
    return 1.0 if x.noise is None else np.minimum(np.abs(at_mid) + x.spread, 1)


def _sigmoid(x: Floats) -> Any:
    small = np.exp(-np.abs(x))
    return np.where(x < 0, small, 1) / (1 + small)


def _arcsin_slope(x: Bound) -> Any:
    return 1 / np.sqrt((1 - x.most) * (1 + x.most))


# Programs often write these as a quotient of two library calls.
TWO_CALLS = 2 * smooth.LIBRARY_UNITS + 2

EXPM1 = _function(
    "expm1", np.expm1, lambda r, x: r.add(real.exp(r, x), -1), lambda x: np.exp(x.high), risky=(0,)
)
LOG1P = _function(
    "log1p", np.log1p, lambda r, x: real.log(r, r.add(1, x)), lambda x: 1 / np.maximum(1 + x.low, 0),
    risky=(0,),
)
LOG2 = _function(
    "log2", np.log2, partial(real.log_to_base, 2), lambda x: 1 / (math.log(2) * x.least),
    units=TWO_CALLS, exact_at=1, risky=(0,),
)
LOG10 = _function(
    "log10", np.log10, partial(real.log_to_base, 10), lambda x: 1 / (math.log(10) * x.least),
    units=TWO_CALLS, exact_at=1, risky=(0,),
)
SIN = _function("sin", np.sin, real.sin, lambda x: _wave_slope(x, np.cos(x.mid)), sign=np.cos)
COS = _function("cos", np.cos, real.cos, lambda x: _wave_slope(x, np.sin(x.mid)), sign=lambda x: -np.sin(x))
TAN = _function(
    "tan", np.tan, lambda r, x: r.div(real.sin(r, x), real.cos(r, x)),
    lambda x: np.maximum(np.abs(np.cos(x.mid)) - x.spread, 0) ** -2.0, units=TWO_CALLS,
)
ARCSIN = _function(
    "arcsin", np.arcsin, lambda r, x: real.arctan2(r, x, real.other_leg(r, x)), _arcsin_slope, risky=(0,)
)
ARCCOS = _function(
    "arccos", np.arccos, lambda r, x: real.arctan2(r, real.other_leg(r, x), x), _arcsin_slope,
    sign=lambda x: -1.0, exact_at=1, never_negative=_always, risky=(0,),
)
ARCTAN = _function("arctan", np.arctan, real.arctan, lambda x: 1 / (1 + x.least**2))
TANH = _function("tanh", np.tanh, real.tanh, lambda x: np.cosh(x.least) ** -2.0)
ERF = _function(
    "erf", np.vectorize(math.erf, otypes=[float]), real.erf,
    lambda x: 2 / math.sqrt(math.pi) * np.exp(-(x.least**2)),
)
ERFC = _function(
    "erfc", np.vectorize(math.erfc, otypes=[float]), real.erfc,
    lambda x: 2 / math.sqrt(math.pi) * np.exp(-(x.least**2)), sign=lambda x: -1.0, never_negative=_always,
)
SIGMOID = _function(
    "sigmoid", _sigmoid, lambda r, x: r.div(1, r.add(1, real.exp(r, r.neg(x)))),
    lambda x: _sigmoid(x.least) * _sigmoid(-x.least),
    units=TWO_CALLS + 1, never_negative=_always,
)

# fmt: on

TABLE = {each.name: each for each in list(globals().values()) if isinstance(each, Primitive)}
