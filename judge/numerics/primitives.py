"""The table of primitives. docs/architecture.md shows how to add one."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate
from typing import Any

import numpy as np

from judge.numerics import choice_bounds as choice
from judge.numerics import elimination, exact_cells
from judge.numerics import real_functions as real
from judge.numerics import smooth_bounds as smooth
from judge.numerics.bound import Bound
from judge.numerics.decimals import Decimals
from judge.numerics.exact_cells import Cells
from judge.numerics.floats import Floats, Objects
from judge.numerics.graph import Node, Primitive
from judge.numerics.layouts import Branching, CellByCell, Leaf, Movement, Moving, RowToCell, RowToRow
from judge.numerics.reals import Reals, half_away

_CELLS, _ROW_TO_CELL, _ROWS = CellByCell(), RowToCell(), RowToRow()
_FIRST = slice(1)


def _always(*_: Any) -> bool:
    return True


def _if_all(carriers: Sequence[Node]) -> bool:
    return all(each.never_negative for each in carriers)


def _small(*arrays: Objects) -> bool:
    """Whether products and sums of these cannot overflow int64."""
    return all(np.abs(each).max(initial=0) < 1 << 31 for each in arrays)


# fmt: off

# Leaves, and movement. The node's detail holds the numbers, or the Movement.
INPUT = Primitive("input", Leaf(), lambda numbers: numbers.nearest, smooth.read_input, Decimals.scaled)
CONSTANT = replace(INPUT, name="constant", bound=smooth.read_constant)
PI = Primitive("pi", _CELLS, lambda: np.pi, smooth.pi, real.pi, never_negative=_always)
MOVE = Primitive(
    "move", Moving(), Movement.__call__, choice.move, Movement.__call__,
    kind=None, never_negative=_if_all, folds=_always, copies=True,
)

# Arithmetic.
_SUMS: dict[str, Any] = {"kind": None, "never_negative": _if_all, "folds": _small, "is_sum": True}
ADD = Primitive("add", _CELLS, np.add, smooth.add, Reals.add, exact_cells.add, **_SUMS)
MUL = Primitive(
    "mul", _CELLS, np.multiply, smooth.multiply, Reals.mul, exact_cells.multiply,
    kind=None, never_negative=lambda factors: factors[0] is factors[1] or _if_all(factors), folds=_small,
)
DIV = Primitive("div", _CELLS, np.divide, smooth.divide, Reals.div, never_negative=_if_all)
NEG = Primitive(
    "neg", _CELLS, np.negative, lambda _, a: Bound(-a.mid, a.radius, a.as_read, a.summed), Reals.neg,
    lambda a: Cells(-a.values, a.places), kind=None, folds=_always, copies=True,
)
ABS = Primitive(
    "abs", _CELLS, np.abs, lambda _, a: Bound(np.abs(a.mid), a.radius, a.as_read), Reals.abs,
    kind=None, never_negative=_always, folds=_always, copies=True,
)
QUOTIENT = Primitive(
    "quotient", _CELLS, np.floor_divide, choice.quotient, Reals.quotient,
    kind=None, never_negative=_if_all, folds=lambda top, bottom: bottom.all(),
)
SUM = Primitive(
    "sum", _ROW_TO_CELL, partial(np.sum, axis=-1), smooth.total, Reals.total,
    lambda rows: Cells(rows.values.sum(-1), rows.places), **_SUMS,
)
CUMSUM = Primitive(
    "cumsum", _ROWS, partial(np.cumsum, axis=-1), smooth.running_total,
    lambda reals, row: accumulate(row, reals.add), **_SUMS,
)
PROD = Primitive(
    "prod", _ROW_TO_CELL, partial(np.prod, axis=-1), smooth.product, Reals.product,
    kind=None, never_negative=_if_all, folds=lambda rows: (np.log2(np.abs(rows) + 1.0).sum(-1) < 63).all(),
)
SOLVE = Primitive("solve", _ROWS, elimination.value, elimination.bound, elimination.exact)

# Choices.
LESS = Primitive(
    "less", _CELLS, np.less, partial(choice.compare, np.less), Reals.less,
    kind="bool", never_negative=_always, folds=_always,
)
EQUAL = Primitive(
    "equal", _CELLS, np.equal, partial(choice.compare, np.equal), Reals.equal,
    kind="bool", never_negative=_always, folds=_always,
)
WHERE = Primitive(
    "where", Branching(), np.where, choice.where, Reals.where, exact_cells.where,
    kind=None, carriers=slice(1, None), never_negative=_if_all, folds=_always, copies=True,
)
LARGER = Primitive(
    "larger", _CELLS, np.maximum, choice.larger, Reals.larger, kind=None, folds=_always, copies=True,
    never_negative=lambda carriers: any(each.never_negative for each in carriers),
)
MAX = Primitive(
    "max", _ROW_TO_CELL, lambda rows, mask: np.where(mask, rows, -np.inf).max(-1), choice.largest,
    Reals.largest, exact_cells.largest, kind=None, carriers=_FIRST, never_negative=_if_all,
    folds=lambda rows, mask: mask.all() and np.abs(rows).max(initial=0) < 1 << 53,
)
SORT = Primitive("sort", _ROWS, np.sort, choice.sort, Reals.sort, kind=None, never_negative=_if_all)
ARGSORT = Primitive(
    "argsort", _ROWS, partial(np.argsort, kind="stable"), choice.argsort, Reals.argsort,
    kind="int", never_negative=_always,
)
TAKE = Primitive(
    "take", _ROWS, choice.taken, choice.take, Reals.take, kind=None, carriers=_FIRST, never_negative=_if_all,
)


def _to_integer(name: str, value: Callable[[Floats], Any], rule: Callable[..., int]) -> Primitive:
    bound = partial(choice.to_integer, value, to_nearest=rule in (round, half_away))
    exact = partial(Reals.to_integer, rule=rule)
    return Primitive(name, _CELLS, value, bound, exact, kind="int", never_negative=_if_all)


FLOOR = _to_integer("floor", np.floor, math.floor)
TRUNC = _to_integer("trunc", np.trunc, math.trunc)
ROUND_HALF_EVEN = _to_integer("round_half_even", np.rint, round)
ROUND_HALF_AWAY = _to_integer("round_half_away", choice.half_away, half_away)

# Library functions.
SQRT = Primitive(
    "sqrt", _CELLS, np.sqrt, smooth.square_root, real.sqrt, never_negative=_always, is_library=True
)
EXP = Primitive("exp", _CELLS, np.exp, smooth.exp, real.exp, never_negative=_always, is_library=True)
POW = Primitive(
    "pow", _CELLS, np.power, smooth.power, real.power,
    never_negative=lambda args: args[0].never_negative, is_library=True,
)
LOG = Primitive("log", _CELLS, np.log, smooth.log, real.log, is_library=True)
HYPOT = Primitive(
    "hypot", _CELLS, np.hypot, smooth.hypot, real.hypot, never_negative=_always, is_library=True
)
ARCTAN2 = Primitive("arctan2", _CELLS, np.arctan2, smooth.arctan2, real.arctan2, is_library=True)


def _function(
    name: str, value: Callable[[Floats], Any], exact: Callable[..., Any], slope: Callable[[Bound], Any], *,
    units: int = smooth.LIBRARY_UNITS, exact_at: int = 0, signed: bool = True, is_library: bool = True,
) -> Primitive:
    """`slope` is the steepest over all that a program could hold, and infinite if that leaves the domain."""
    bound = partial(smooth.function, value, slope, units, exact_at)
    return Primitive(
        name, _CELLS, value, bound, exact, never_negative=lambda _: not signed, is_library=is_library
    )


def _sigmoid(x: Floats) -> Any:
    small = np.exp(-np.abs(x))
    return np.where(x < 0, small, 1) / (1 + small)


def _arcsin_slope(x: Bound) -> Any:
    return 1 / np.sqrt((1 - x.most) * (1 + x.most))


# Programs often write these as a quotient of two library calls.
_TWO_CALLS = 2 * smooth.LIBRARY_UNITS + 2

EXPM1 = _function("expm1", np.expm1, lambda r, x: r.add(real.exp(r, x), -1), lambda x: np.exp(x.high))
LOG1P = _function(
    "log1p", np.log1p, lambda r, x: real.log(r, r.add(1, x)), lambda x: 1 / np.maximum(1 + x.low, 0)
)
LOG2 = _function(
    "log2", np.log2, partial(real.log_to_base, 2), lambda x: 1.45 / x.least, units=_TWO_CALLS, exact_at=1
)
LOG10 = _function(
    "log10", np.log10, partial(real.log_to_base, 10), lambda x: 0.44 / x.least, units=_TWO_CALLS, exact_at=1
)
# Their full slope everywhere, for programs that shift or reduce the angle themselves.
SIN = _function("sin", np.sin, real.sin, lambda x: 1)
COS = _function("cos", np.cos, real.cos, lambda x: 1)
TAN = _function(
    "tan", np.tan, lambda r, x: r.div(real.sin(r, x), real.cos(r, x)),
    lambda x: np.maximum(np.abs(np.cos(x.mid)) - x.spread, 0) ** -2.0, units=_TWO_CALLS,
)
ARCSIN = _function("arcsin", np.arcsin, lambda r, x: real.arctan2(r, x, real.other_leg(r, x)), _arcsin_slope)
ARCCOS = _function(
    "arccos", np.arccos, lambda r, x: real.arctan2(r, real.other_leg(r, x), x), _arcsin_slope,
    exact_at=1, signed=False,
)
ARCTAN = _function("arctan", np.arctan, real.arctan, lambda x: 1 / (1 + x.least**2))
TANH = _function("tanh", np.tanh, real.tanh, lambda x: np.cosh(x.least) ** -2.0)
ERF = _function(
    "erf", np.vectorize(math.erf, otypes=[float]), real.erf, lambda x: 1.13 * np.exp(-(x.least**2))
)
SIGMOID = _function(
    "sigmoid", _sigmoid, lambda r, x: r.div(1, r.add(1, real.exp(r, r.neg(x)))),
    lambda x: _sigmoid(x.least) * _sigmoid(-x.least),
    units=_TWO_CALLS + 1, signed=False, is_library=False,
)

# fmt: on

TABLE = {each.name: each for each in list(globals().values()) if isinstance(each, Primitive)}
