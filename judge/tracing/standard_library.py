"""What a traced program gets for those parts of Python that make floats or need them."""

import array
import json
import math
import re
import statistics
from collections.abc import Callable, Iterable
from functools import partial, reduce
from typing import Any

from judge.tracing import exact_types, printing
from judge.tracing.arrays import FUNCTIONS, as_array, lifted
from judge.tracing.number import CONSTANTS, Number, extreme, function, of_ratio, operand
from judge.tracing.state import run

Members = dict[str, Any]

_NUMPY_NAMES = {
    "asin": "arcsin", "acos": "arccos", "atan": "arctan", "atan2": "arctan2", "pow": "power",
    "asinh": "arcsinh", "acosh": "arccosh", "atanh": "arctanh",
}  # fmt: skip
_SAME_NAMES = "sqrt exp expm1 exp2 cbrt log1p log2 log10 sin cos tan sinh cosh tanh erf fabs fmod copysign degrees radians"


def _raising_as(native: Callable[..., Any], own: Callable[..., Any]) -> Callable[..., Any]:
    """`math` raises where numpy gives nan or inf."""

    def checked(*args: Any) -> Any:
        numbers = list(map(Number, args))
        result = own(*numbers)
        if not math.isfinite(result.mid):
            native(*(each.mid for each in numbers))
        return result

    return checked


_log, _sqrt = (_raising_as(getattr(math, name), partial(function, name)) for name in ("log", "sqrt"))


def _logarithm(x: Any, base: Any = None) -> Any:
    if type(x) is int and x.bit_length() > 1000:
        shift = x.bit_length() - 1000
        natural = _log(x >> shift) + shift * _log(2)
    else:
        natural = _log(x)
    return natural if base is None else natural / _log(base)


def _total(values: Iterable[Any]) -> Any:
    return sum(values, Number(0))


def _isclose(a: Any, b: Any, *, rel_tol: Any = 1e-9, abs_tol: Any = 0) -> bool:
    a, b = Number(a), Number(b)
    if not math.isfinite(a.mid + b.mid):
        return bool(a.mid == b.mid)
    return bool(abs(a - b) <= largest(rel_tol * largest(abs(a), abs(b)), abs_tol))


def _log_gamma(x: Any) -> Any:
    if (number := Number(x)).radius or not number.mid.is_integer():
        run.refuse("math.lgamma is followed only for whole numbers")
    return _logarithm(math.factorial(int(number.mid) - 1))


def _math() -> Members:
    names = {name: name for name in _SAME_NAMES.split()} | _NUMPY_NAMES
    members: Members = {name: _raising_as(getattr(math, name), FUNCTIONS[own]) for name, own in names.items()}
    for name in ("isnan", "isinf", "isfinite"):
        members[name] = lambda x, test=getattr(math, name): test(Number(x).mid)
    return members | {name: make() for name, make in CONSTANTS.items()} | {
        "inf": Number("inf"), "nan": Number("nan"),
        "sqrt": _sqrt, "log": _logarithm, "lgamma": _log_gamma, "fsum": _total, "isclose": _isclose,
        "erfc": lambda x: 1 - function("erf", Number(x)),
        "hypot": lambda *sides: _sqrt(_total(each * each for each in sides)),
        "dist": lambda p, q: _sqrt(_total((a - b) ** 2 for a, b in zip(p, q, strict=True))),
        "modf": lambda x: (x - math.trunc(x), Number(math.trunc(x))),
        "ldexp": lambda x, power: x * Number(2) ** power,
    }  # fmt: skip


def _mean(data: Iterable[Any], weights: Iterable[Any] | None = None) -> Any:
    values = list(data)
    if not values:
        raise statistics.StatisticsError("mean requires at least one data point")
    return FUNCTIONS["average"](values, weights=weights and list(weights))


def _covariance(x: Iterable[Any], y: Iterable[Any], lost: int = 1) -> Any:
    a, b = as_array(list(x)), as_array(list(y))
    if len(a) <= lost:
        raise statistics.StatisticsError("too few data points")
    return ((a - a.mean()) * (b - b.mean())).sum() / (len(a) - lost)


def _variance(lost: int, data: Iterable[Any], *centre: Any, **named_centre: Any) -> Any:
    values = list(data)
    return abs(_covariance(values, values, lost))


def _linear_regression(x: Any, y: Any) -> Any:
    slope = _covariance(x, y) / _covariance(x, x)
    return statistics.LinearRegression(slope, _mean(y) - slope * _mean(x))


def _statistics() -> Members:
    return {
        "mean": _mean,
        "fmean": _mean,
        "variance": partial(_variance, 1),
        "pvariance": partial(_variance, 0),
        "stdev": lambda *args, **options: _sqrt(_variance(1, *args, **options)),
        "pstdev": lambda *args, **options: _sqrt(_variance(0, *args, **options)),
        "geometric_mean": lambda data: function("exp", _mean(map(_log, data))),
        "harmonic_mean": lambda data: 1 / _mean(1 / Number(each) for each in data),
        "covariance": _covariance,
        "correlation": lambda x, y: _covariance(x, y) / _sqrt(_variance(1, x) * _variance(1, y)),
        "linear_regression": _linear_regression,
        "median": lambda data: lifted(statistics.median(data)),
        "quantiles": lambda data, **options: statistics.quantiles(map(Number, data), **options),  # type: ignore[type-var]
    }


def _loads(text: Any, **options: Any) -> Any:
    return json.loads(text, **{"parse_float": Number, "parse_constant": Number} | options)


def _dumps(value: Any, *, default: Any = None, **options: Any) -> str:
    """The encoder knows no way to write a bare word, so each number goes through it as a marked string."""

    def marked(each: Any) -> Any:
        if type(each) is not Number:
            return (default or json.JSONEncoder().default)(each)
        return f"\0{each!r}" if math.isfinite(each.mid) else each.mid

    run.report.has_free_spacing = True
    return re.sub(r'"\\u0000([^"]*)"', r"\1", json.dumps(value, default=marked, **options))


class _FloatArray(list[Any]):
    def tolist(self) -> list[Any]:
        return list(self)

    def __mul__(self, count: Any) -> Any:
        return _FloatArray(list(self) * count)


def _array(typecode: str, values: Any = ()) -> Any:
    return _FloatArray(map(Number, values)) if typecode in "df" else array.array(typecode, values)


def _extreme(native: Callable[..., Any], *args: Any, **options: Any) -> Any:
    """Without a key, only the value matters, and that is no choice."""
    if "key" in options:
        return native(*args, **options)
    values = args if len(args) > 1 else list(args[0])
    kinds = set(map(type, values))
    if Number not in kinds or not kinds <= {Number, int}:
        return native(values, **options)
    if int not in kinds:
        return reduce(partial(extreme, native.__name__), values)
    numbers = list(map(Number, values))
    best = reduce(partial(extreme, native.__name__), numbers)
    # An integer that wins stays an integer.
    return next((value for value, number in zip(values, numbers, strict=True) if number is best), best)


largest, smallest = partial(_extreme, max), partial(_extreme, min)


def remainder(a: Any, b: Any) -> Any:
    return printing.percent_formatted(a, b, _real) if isinstance(a, str) else a % b


def _real(value: object) -> Number | None:
    return None if type(value) is int else operand(value)


def quotient(a: Any, b: Any) -> Any:
    if type(a) is int and type(b) is int:
        return of_ratio(a, b)
    result = a / b
    return FUNCTIONS["divide"](a, b) if type(result) is not Number and _is_plain_float(result) else result


def power(a: Any, b: Any, modulus: Any = None) -> Any:
    result = pow(a, b, modulus)
    return FUNCTIONS["power"](a, b) if type(result) is not Number and _is_plain_float(result) else result


def _is_plain_float(value: Any) -> bool:
    return isinstance(value, float) or (type(value).__module__ == "numpy" and value.dtype.kind == "f")


# By module, the members that replace its own. They are made late, as constants depend on the precision.
REPLACEMENTS: dict[str, Callable[[], Members]] = {
    "math": _math,
    "statistics": _statistics,
    "json": lambda: {
        "loads": _loads,
        "load": lambda file, **options: _loads(file.read(), **options),
        "dumps": _dumps,
        "dump": lambda value, file, **options: file.write(_dumps(value, **options)),
    },
    "operator": lambda: {"truediv": quotient, "pow": power, "mod": remainder},
    "array": lambda: {"array": _array},
    "decimal": lambda: {"Decimal": exact_types.Decimal},
    "fractions": lambda: {"Fraction": exact_types.Fraction},
}
