"""Functions that work cell by cell."""

import sys
from typing import Any


def positive(xp: Any, x: Any) -> Any:
    return xp.multiply(x, 1)


def square(xp: Any, x: Any) -> Any:
    return xp.power(x, 2)


def reciprocal(xp: Any, x: Any) -> Any:
    return xp.divide(1, x)


def sign(xp: Any, x: Any) -> Any:
    signs = xp.where(xp.less(x, 0), -1, xp.where(xp.greater(x, 0), 1, 0))
    return _keeping_nan(xp, x, xp.asarray(signs))


def _keeping_nan(xp: Any, x: Any, result: Any) -> Any:
    is_nan = xp.isnan(x)
    return xp.where(is_nan, x, result) if is_nan.any() else result


def remainder(xp: Any, a: Any, b: Any) -> Any:
    return xp.subtract(a, xp.multiply(xp.floor_divide(a, b), b))


def fmod(xp: Any, a: Any, b: Any) -> Any:
    return xp.subtract(a, xp.multiply(xp.trunc(xp.divide(a, b)), b))


def fmax(xp: Any, a: Any, b: Any) -> Any:
    return xp.where(xp.isnan(a), b, xp.where(xp.isnan(b), a, xp.maximum(a, b)))


def fmin(xp: Any, a: Any, b: Any) -> Any:
    return xp.where(xp.isnan(a), b, xp.where(xp.isnan(b), a, xp.minimum(a, b)))


def clip(xp: Any, a: Any, a_min: Any = None, a_max: Any = None, *, min: Any = None, max: Any = None) -> Any:
    low, high = min if a_min is None else a_min, max if a_max is None else a_max
    raised = xp.array(a) if low is None else xp.maximum(a, low)
    return raised if high is None else xp.minimum(raised, high)


def round_(xp: Any, a: Any, decimals: int = 0) -> Any:
    scale = xp.power(10, decimals)
    return xp.rint(xp.multiply(a, scale)) / scale


def exp2(xp: Any, x: Any) -> Any:
    return xp.power(2, x)


def cbrt(xp: Any, x: Any) -> Any:
    return xp.sign(x) * xp.power(xp.absolute(x), xp.divide(1, 3))


def sinh(xp: Any, x: Any) -> Any:
    return (xp.expm1(x) - xp.expm1(xp.negative(x))) / 2


def cosh(xp: Any, x: Any) -> Any:
    return (xp.exp(x) + xp.exp(xp.negative(x))) / 2


def arcsinh(xp: Any, x: Any) -> Any:
    size = xp.absolute(x)
    return xp.sign(x) * xp.log1p(size + size * (size / (1 + xp.hypot(x, 1))))


def arccosh(xp: Any, x: Any) -> Any:
    above = xp.subtract(x, 1)
    return xp.log1p(above + xp.sqrt(above * xp.add(x, 1)))


def arctanh(xp: Any, x: Any) -> Any:
    return (xp.log1p(x) - xp.log1p(xp.negative(x))) / 2


def logaddexp(xp: Any, a: Any, b: Any) -> Any:
    top = xp.maximum(a, b)
    return xp.where(xp.isfinite(top), top + xp.log1p(xp.exp(xp.minimum(a, b) - top)), top)


def copysign(xp: Any, a: Any, b: Any) -> Any:
    return xp.where(xp.signbit(b), -xp.absolute(a), xp.absolute(a))


def radians(xp: Any, x: Any) -> Any:
    return xp.multiply(x, xp.pi()) / 180


def degrees(xp: Any, x: Any) -> Any:
    return xp.multiply(x, 180) / xp.pi()


def logical_not(xp: Any, x: Any) -> Any:
    return xp.equal(x, 0)


def logical_and(xp: Any, a: Any, b: Any) -> Any:
    return xp.not_equal(a, 0) & xp.not_equal(b, 0)


def logical_or(xp: Any, a: Any, b: Any) -> Any:
    return xp.not_equal(a, 0) | xp.not_equal(b, 0)


def logical_xor(xp: Any, a: Any, b: Any) -> Any:
    return xp.not_equal(a, 0) != xp.not_equal(b, 0)


def isclose(xp: Any, a: Any, b: Any, rtol: Any = 1e-5, atol: Any = 1e-8, equal_nan: bool = False) -> Any:
    is_finite = xp.isfinite(a) & xp.isfinite(b)
    left, right = xp.where(is_finite, a, 0), xp.where(is_finite, b, 0)
    is_near = xp.less_equal(xp.absolute(left - right), atol + rtol * xp.absolute(right))
    is_same = xp.equal(xp.where(is_finite, 0, a), xp.where(is_finite, 0, b))
    return (is_near & is_same) | (xp.isnan(a) & xp.isnan(b) & equal_nan)


def allclose(xp: Any, a: Any, b: Any, rtol: Any = 1e-5, atol: Any = 1e-8, equal_nan: bool = False) -> bool:
    return bool(xp.isclose(a, b, rtol, atol, equal_nan).all())


def array_equal(xp: Any, a1: Any, a2: Any, equal_nan: bool = False) -> bool:
    if xp.shape(a1) != xp.shape(a2):
        return False
    return bool((xp.equal(a1, a2) | (xp.isnan(a1) & xp.isnan(a2) & equal_nan)).all())


def nan_to_num(
    xp: Any, x: Any, copy: bool = True, nan: Any = 0, posinf: Any = None, neginf: Any = None
) -> Any:
    result = xp.where(xp.isnan(x), nan, x)
    for side, given in ((1, posinf), (-1, neginf)):
        stand_in = side * int(sys.float_info.max) if given is None else given
        result = xp.where(xp.equal(x, side * float("inf")), stand_in, result)
    if copy or not getattr(x, "ndim", 0):
        return result
    x[...] = result
    return x
