"""numpy's functions that work cell by cell, on traced numbers."""

import operator
import sys
from functools import partial
from typing import Any

import numpy as np

from judge.tracing import cell_by_cell as cells
from judge.tracing.along_axes import matmul
from judge.tracing.arrays import (
    COMPARISONS,
    FUNCTIONS,
    Function,
    as_array,
    holds_traced,
    lifted,
    stands_for,
    traced,
)
from judge.tracing.number_functions import CONSTANTS

_LIBRARY = "sqrt exp expm1 log log1p log2 log10 sin cos tan arcsin arccos arctan tanh erf hypot arctan2"
FUNCTIONS |= {name: partial(cells.function, name) for name in _LIBRARY.split()}
FUNCTIONS |= {name: partial(cells.compare, getattr(operator, short)) for name, short in COMPARISONS.items()}
_exp, _expm1, _log, _log1p, _sqrt = (FUNCTIONS[name] for name in ("exp", "expm1", "log", "log1p", "sqrt"))
maximum, minimum = partial(cells.extreme, "max"), partial(cells.extreme, "min")


def _to_integers(name: str, x: Any) -> Any:
    return lifted(cells.to_integers(name, x))


def _floor_divide(a: Any, b: Any) -> Any:
    a, b = as_array(a), as_array(b)
    return _to_integers("floor", a / b) if a.radius.any() or b.radius.any() else lifted(a.mid // b.mid)


def _sign(x: Any) -> Any:
    return traced(np.asarray(1 * (traced(x) > 0) - (traced(x) < 0)))  # type: ignore[operator]


def _logaddexp(a: Any, b: Any) -> Any:
    top = maximum(a, b)
    return cells.where(np.isfinite(top.mid), top + _log1p(_exp(minimum(a, b) - top)), top)


FUNCTIONS |= {name: partial(_to_integers, name) for name in ("floor", "ceil", "trunc", "rint")}
FUNCTIONS |= {
    "add": cells.add, "subtract": partial(cells.add, sign=-1), "multiply": cells.multiply,
    "divide": cells.divide, "power": cells.power, "float_power": cells.power, "matmul": matmul,
    "negative": cells.negative, "absolute": cells.absolute, "fabs": cells.absolute,
    "maximum": maximum, "minimum": minimum, "fmax": maximum, "fmin": minimum,
    "floor_divide": _floor_divide, "sign": _sign, "logaddexp": _logaddexp,
    "remainder": lambda a, b: a - _floor_divide(a, b) * b,
    "fmod": lambda a, b: a - _to_integers("trunc", cells.divide(a, b)) * b,
    "positive": lambda x: cells.multiply(x, 1), "conjugate": traced, "real": traced,
    "square": lambda x: cells.power(x, 2), "reciprocal": partial(cells.divide, 1),
    "exp2": partial(cells.power, 2), "cbrt": lambda x: _sign(x) * cells.absolute(x) ** cells.divide(1, 3),
    "sinh": lambda x: (_expm1(x) - _expm1(cells.negative(x))) / 2,
    "cosh": lambda x: (_exp(x) + _exp(cells.negative(x))) / 2,
    "arctanh": lambda x: (_log1p(x) - _log1p(cells.negative(x))) / 2,
    "arcsinh": lambda x: _sign(x) * _log(cells.absolute(x) + FUNCTIONS["hypot"](x, 1)),
    "arccosh": lambda x: _log(x + _sqrt(cells.power(x, 2) - 1)),
    "copysign": lambda a, b: cells.where(traced(b) < 0, -cells.absolute(a), cells.absolute(a)),  # type: ignore[operator]
    "radians": lambda x: cells.multiply(x, CONSTANTS["pi"]()) / 180,
    "degrees": lambda x: cells.multiply(x, 180) / CONSTANTS["pi"](),
}  # fmt: skip
FUNCTIONS |= {"deg2rad": FUNCTIONS["radians"], "rad2deg": FUNCTIONS["degrees"], "fix": FUNCTIONS["trunc"]}


@stands_for("round", "around")
def _round(a: Any, decimals: int = 0) -> Any:
    return (
        cells.each_number(lambda each: round(each, decimals), traced(a))
        if decimals
        else _to_integers("rint", a)
    )


@stands_for("clip")
def clip(a: Any, a_min: Any = None, a_max: Any = None, *, min: Any = None, max: Any = None) -> Any:
    low, high = min if a_min is None else a_min, max if a_max is None else a_max
    raised = traced(a) if low is None else maximum(a, low)
    return raised if high is None else minimum(raised, high)


@stands_for("isclose")
def _isclose(a: Any, b: Any, rtol: Any = 1e-5, atol: Any = 1e-8, equal_nan: bool = False) -> Any:
    a, b = traced(a), traced(b)
    is_near = cells.compare(operator.le, abs(a - b), atol + rtol * abs(b))
    return np.where(np.isfinite(a.mid + b.mid), is_near, a.mid == b.mid)[()]


@stands_for("nan_to_num")
def _nan_to_num(x: Any, copy: bool = True, nan: Any = 0, posinf: Any = None, neginf: Any = None) -> Any:
    mid, largest = traced(x).mid, sys.float_info.max
    x = cells.where(
        np.isposinf(mid), largest if posinf is None else posinf, cells.where(np.isnan(mid), nan, x)
    )
    return cells.where(np.isneginf(mid), -largest if neginf is None else neginf, x)


def truth(x: Any) -> Any:
    return cells.compare(operator.ne, x, 0) if holds_traced(x) else x


def _natively(name: str, convert: Function, count: int = 1) -> Function:
    """numpy's own function, on something plain in place of the first arguments."""
    return lambda *args, **options: lifted(
        getattr(np, name)(*map(convert, args[:count]), *args[count:], **options)
    )


for _name in ["any", "all", "nonzero", "flatnonzero", "argwhere", "count_nonzero", "logical_not"]:
    FUNCTIONS[_name] = _natively(_name, truth)
for _name in ("logical_and", "logical_or", "logical_xor"):
    FUNCTIONS[_name] = _natively(_name, truth, 2)
_BLIND_TO_ERRORS = "shape ndim size isscalar isnan isinf isfinite isposinf isneginf zeros_like ones_like"
for _name in _BLIND_TO_ERRORS.split():
    FUNCTIONS[_name] = _natively(_name, lambda x: traced(x).mid)
FUNCTIONS |= {
    "empty_like": FUNCTIONS["zeros_like"],
    "empty": lambda *args, **options: lifted(np.zeros(*args, **options)),
    "allclose": lambda *args, **options: bool(np.all(_isclose(*args, **options))),
    "array_equal": lambda a, b: as_array(a).shape == as_array(b).shape and bool(np.all(traced(a) == b)),
}
