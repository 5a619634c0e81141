"""What a traced program gets for those parts of Python that make floats or need them."""

import array
import csv
import json
import math
import re
import statistics
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from fractions import Fraction
from functools import partial, reduce
from typing import Any

from judge.numerics.choice_bounds import MARGIN
from judge.tracing import escapes, exact_types, printing
from judge.tracing.arrays import as_array, holds_traced, lifted, xp
from judge.tracing.number import Number, operand
from judge.tracing.number_functions import CONSTANTS, extreme, function, of_ratio
from judge.tracing.state import run

Members = dict[str, Any]

_CLOCKS = ("time", "perf_counter", "process_time", "monotonic")
_QUOTINGS_OF_WORDS = (csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONE)
_NUMPY_NAMES = {
    "asin": "arcsin", "acos": "arccos", "atan": "arctan", "atan2": "arctan2", "pow": "power",
    "asinh": "arcsinh", "acosh": "arccosh", "atanh": "arctanh",
}  # fmt: skip
_SAME_NAMES = """exp expm1 exp2 cbrt log1p log2 log10 sin cos tan sinh cosh tanh erf erfc fabs fmod copysign
    degrees radians"""


def _raising_as(native: Callable[..., Any], own: Callable[..., Any]) -> Callable[..., Any]:
    """`math` raises where numpy gives nan or inf."""

    def checked(*args: Any) -> Any:
        numbers = [each if type(each) is Number else Number(each) for each in args]
        try:
            native(*(each.mid for each in numbers))
        except (ValueError, OverflowError):
            # The program may catch this. That is safe to follow only if every sound program raises too.
            for side in (-MARGIN, MARGIN):
                with suppress(ValueError, OverflowError):
                    native(*(each.mid + side * each.radius for each in numbers))
                    run.make_advisory("a sound program may or may not fail")
            raise
        return own(*numbers)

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


def _gamma(x: Any) -> int:
    if (number := Number(x)).radius or not number.mid.is_integer():
        run.refuse("the gamma function is followed only for whole numbers")
    return math.factorial(int(number.mid) - 1)


def _math() -> Members:
    names = {name: name for name in _SAME_NAMES.split()} | _NUMPY_NAMES
    members: Members = {
        name: _raising_as(getattr(math, name), getattr(xp, own)) for name, own in names.items()
    }
    for name in ("isnan", "isinf", "isfinite"):
        members[name] = partial(lambda test, x: test(Number(x).mid), getattr(math, name))
    return members | {name: make() for name, make in CONSTANTS.items()} | {
        "inf": Number("inf"), "nan": Number("nan"),
        "sqrt": _sqrt, "log": _logarithm, "fsum": _total, "isclose": _isclose,
        "gamma": lambda x: Number(_gamma(x)), "lgamma": lambda x: _logarithm(_gamma(x)),
        "hypot": lambda *sides: _sqrt(_total(each * each for each in sides)),
        "dist": lambda p, q: _sqrt(_total((a - b) ** 2 for a, b in zip(p, q, strict=True))),
        "modf": lambda x: (x - math.trunc(x), Number(math.trunc(x))),
        "ldexp": lambda x, power: x * Number(2) ** power,
    }  # fmt: skip


def _mean(data: Iterable[Any], weights: Iterable[Any] | None = None) -> Any:
    values = list(data)
    if not values:
        raise statistics.StatisticsError("mean requires at least one data point")
    return xp.average(values, weights=weights and list(weights))


def _covariance(x: Iterable[Any], y: Iterable[Any], lost: int = 1) -> Any:
    a, b = as_array(list(x)), as_array(list(y))
    if len(a) <= lost:
        raise statistics.StatisticsError("too few data points")
    return ((a - a.mean()) * (b - b.mean())).sum() / (len(a) - lost)


def _variance(lost: int, data: Iterable[Any], mu: Any = None, *, xbar: Any = None) -> Any:
    values, centre = as_array(list(data)), xbar if mu is None else mu
    if len(values) <= lost:
        raise statistics.StatisticsError("too few data points")
    if centre is None:
        return xp.var(values, ddof=lost)
    return ((values - centre) ** 2).sum() / (len(values) - lost)


def _linear_regression(x: Any, y: Any) -> Any:
    slope = _covariance(x, y) / _covariance(x, x)
    return statistics.LinearRegression(slope, _mean(y) - slope * _mean(x))


def _exact_among_fractions(name: str, own: Callable[..., Any]) -> Callable[..., Any]:
    def function(data: Iterable[Any], *args: Any, **options: Any) -> Any:
        values = list(data)
        is_exact = Fraction in map(type, values) and not holds_traced([*values, *args])
        return (getattr(statistics, name) if is_exact else own)(values, *args, **options)

    return function


def _statistics() -> Members:
    return {
        "mean": _exact_among_fractions("mean", _mean),
        "fmean": _mean,
        "variance": _exact_among_fractions("variance", partial(_variance, 1)),
        "pvariance": _exact_among_fractions("pvariance", partial(_variance, 0)),
        "stdev": lambda *args, **options: _sqrt(_variance(1, *args, **options)),
        "pstdev": lambda *args, **options: _sqrt(_variance(0, *args, **options)),
        "geometric_mean": lambda data: function("exp", _mean(map(_log, data))),
        "harmonic_mean": lambda data: 1 / _mean(1 / Number(each) for each in data),
        "covariance": _covariance,
        "correlation": lambda x, y: _covariance(x, y) / _sqrt(_variance(1, x) * _variance(1, y)),
        "linear_regression": _linear_regression,
        "median": lambda data: lifted(statistics.median(data)),
        "quantiles": lambda data, **options: statistics.quantiles(map(Number, data), **options),
    }


def _loads(text: Any, **options: Any) -> Any:
    options = {"parse_float": Number, "parse_constant": Number} | options
    return json.loads(text, **options)


def _dumps(value: Any, *, default: Any = None, **options: Any) -> str:
    """The encoder knows no way to write a bare word, so each number goes through it as a marked string."""

    def marked(each: Any) -> Any:
        if type(each) is not Number:
            return (default or json.JSONEncoder().default)(each)
        return f"\0{each!r}" if math.isfinite(each.mid) else each.mid

    run.report.has_free_spacing = True
    return re.sub(r'"\\u0000([^"]*)"', r"\1", json.dumps(value, default=marked, **options))


def _array_of_integers(typecode: str, *values: Any) -> Any:
    if typecode in "df":
        run.refuse("an array.array of floats cannot be followed")
    return array.array(typecode, *values)


def _csv_of_words(native: Callable[..., Any], *args: Any, **options: Any) -> Any:
    reader = native(*args, **options)
    if getattr(reader, "reader", reader).dialect.quoting not in _QUOTINGS_OF_WORDS:
        run.refuse("csv reads numbers, which cannot be followed")
    return reader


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
    if type(a) is bytes and holds_traced(b):
        return printing.percent_formatted(a.decode("latin-1"), b, _real).encode("latin-1")
    return printing.percent_formatted(a, b, _real) if isinstance(a, str) else a % b


def _real(value: object) -> Number | None:
    return None if type(value) is int else operand(value)


def quotient(a: Any, b: Any) -> Any:
    if type(a) is int and type(b) is int:
        return of_ratio(a, b)
    result = a / b
    return xp.divide(a, b) if type(result) is not Number and _is_plain_float(result) else result


def power(a: Any, b: Any, modulus: Any = None) -> Any:
    result = pow(a, b, modulus)
    return xp.power(a, b) if type(result) is not Number and _is_plain_float(result) else result


def _is_plain_float(value: Any) -> bool:
    return isinstance(value, float) or (type(value).__module__ == "numpy" and value.dtype.kind == "f")


# By module, the members that replace its own. They are made late, as constants depend on the precision.
REPLACEMENTS: dict[str, Callable[[], Members]] = {
    "math": _math,
    "statistics": _statistics,
    "json": lambda: {
        "loads": _loads,
        "JSONDecoder": partial(json.JSONDecoder, parse_float=Number, parse_constant=Number),
        "load": lambda file, **options: _loads(file.read(), **options),
        "dumps": _dumps,
        "dump": lambda value, file, **options: print(_dumps(value, **options), end="", file=file),
    },
    "time": lambda: {name: escapes.clock(getattr(time, name)) for name in _CLOCKS},
    "operator": lambda: {"truediv": quotient, "pow": power, "mod": remainder},
    "array": lambda: {"array": _array_of_integers},
    "csv": lambda: {name: partial(_csv_of_words, getattr(csv, name)) for name in ("reader", "DictReader")},
    "decimal": lambda: {"Decimal": exact_types.Decimal},
    "fractions": exact_types.fraction_members,
}
