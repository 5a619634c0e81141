"""Stand-ins for `Decimal` and `Fraction`.

Each keeps the real thing beside a traced number. So a reference may compute exactly, and solutions that use
floats still get their ranges.
"""

import decimal
import fractions
import math
import operator
from collections.abc import Callable
from typing import Any

from judge.tracing import choices, printing
from judge.tracing.number import Number, from_fraction, operand, ratio_of, read
from judge.tracing.number_functions import function
from judge.tracing.state import run

_RULES: dict[str, choices.Rule] = {
    decimal.ROUND_HALF_UP: choices.half_away,
    decimal.ROUND_HALF_EVEN: round,
    decimal.ROUND_HALF_DOWN: choices.half_toward_zero,
    decimal.ROUND_FLOOR: math.floor,
    decimal.ROUND_CEILING: math.ceil,
    decimal.ROUND_DOWN: math.trunc,
    decimal.ROUND_UP: lambda value: math.ceil(value) if value > 0 else math.floor(value),
}
_FLOAT_DIGITS = 16
_TOWARDS_ZERO: dict[Callable[..., Any], Callable[..., Any]] = {
    operator.floordiv: lambda a, b: Number(math.trunc(a / b)),
    operator.mod: lambda a, b: a - math.trunc(a / b) * b,
}


class _Exact:
    native_type: Any
    native: Any
    traced_number: Any
    is_known: bool  # nothing has rounded it, so `native` is its true value

    @classmethod
    def of(cls, native: Any, number: Number, is_known: bool = True) -> Any:
        made = object.__new__(cls)
        made.native, made.traced_number, made.is_known = native, number, is_known
        return made

    def __bool__(self) -> bool:
        return bool(self.traced_number)

    def __hash__(self) -> int:
        return hash(self.traced_number)

    def __format__(self, spec: str) -> str:
        if printing.style_of(spec) is printing.ALL_DIGITS or (self.is_known and "." not in spec):
            return format(str(self) if spec[-1:] != "f" else self.native, spec)
        return printing.shown(self.traced_number, spec)

    def __float__(self) -> Any:
        return self.traced_number.__float__()

    def as_integer_ratio(self) -> tuple[int, int]:
        number = self.traced_number
        return ratio_of(
            number, lambda: fractions.Fraction(self.native) if self.is_known else printing.true_value(number)
        )

    def __divmod__(self, other: Any) -> Any:
        return operator.floordiv(self, other), operator.mod(self, other)

    @classmethod
    def from_float(cls, value: Any) -> Any:
        return cls(value)  # type: ignore[call-arg]

    def __deepcopy__(self, memo: object) -> Any:
        return self


def _arithmetic(apply: Callable[..., Any], *, swap: bool = False) -> Callable[..., Any]:
    def method(self: _Exact, *others: Any) -> Any:
        args = (*others, self) if swap else (self, *others)
        numbers = [operand(each) for each in args]
        if any(each is None for each in numbers):
            return NotImplemented
        if any(type(each) is Number for each in args):
            return apply(*numbers)
        with decimal.localcontext() as context:
            context.clear_flags()
            native = apply(*(getattr(each, "native", each) for each in args))
        is_rounded = context.flags[decimal.Inexact]
        if is_rounded and context.prec < _FLOAT_DIGITS:
            run.refuse(f"Decimal rounds to {context.prec} digits, which cannot be followed")
        if not isinstance(native, self.native_type):
            return int(apply(*numbers)) if isinstance(native, int) else apply(*numbers)
        rule = _TOWARDS_ZERO.get(apply, apply) if self.native_type is decimal.Decimal else apply
        is_known = not is_rounded and all(getattr(each, "is_known", True) for each in args)
        return self.of(native, rule(*numbers), is_known)

    return method


for _name in ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow"):
    setattr(_Exact, f"__{_name}__", _arithmetic(getattr(operator, _name)))
    setattr(_Exact, f"__r{_name}__", _arithmetic(getattr(operator, _name), swap=True))
for _name in ("neg", "pos", "abs"):
    setattr(_Exact, f"__{_name}__", _arithmetic(getattr(operator, _name)))
for _name in ("lt", "le", "eq", "ne", "gt", "ge", "int", "floor", "ceil", "trunc"):
    _own = getattr(Number, f"__{_name}__")
    setattr(_Exact, f"__{_name}__", lambda self, *other, own=_own: own(self.traced_number, *other))


class Decimal(_Exact):
    native_type = decimal.Decimal

    def __new__(cls, value: Any = 0) -> Any:
        if isinstance(value, Decimal):
            return value
        if isinstance(value, Number) or (isinstance(value, printing.Printed) and value.decimals is None):
            number = Number(value)
            return cls.of(decimal.Decimal(repr(number.mid)), number, is_known=False)
        native = decimal.Decimal(value)
        return cls.of(native, Number(str(native)))

    def quantize(self, exp: Any, rounding: str | None = None, context: Any = None) -> Any:
        places = -decimal.Decimal(getattr(exp, "native", exp)).as_tuple().exponent  # type: ignore[operator]
        rule = _RULES[rounding or (context or decimal.getcontext()).rounding]
        steps = choices.to_integer(self.traced_number, rule, places)
        number = self.traced_number
        # Either sign of zero passes, unless the program takes the minus out of the text.
        minus = "" if steps else choices.at_side("-", lambda: "-" * (number.mid < -number.radius), "")
        text = f"{minus}{steps}e{-places}"
        return self.of(decimal.Decimal(text), read(text))

    def to_integral_value(self, rounding: str | None = None) -> Any:
        return self.quantize(1, rounding)

    to_integral = to_integral_exact = to_integral_value

    def __round__(self, places: int | None = None) -> Any:
        return round(self.traced_number) if places is None else self.quantize(f"1e{-places}")

    def _function(self, name: str, own: str) -> Any:
        if decimal.getcontext().prec < _FLOAT_DIGITS:
            run.refuse("Decimal rounds to few digits, which cannot be followed")
        return self.of(getattr(self.native, name)(), function(own, self.traced_number), is_known=False)

    def __getattr__(self, name: str) -> Any:
        functions = {"sqrt": "sqrt", "exp": "exp", "ln": "log", "log10": "log10"}
        if name in functions:
            return lambda: self._function(name, functions[name])
        if name in ("is_nan", "is_finite", "is_infinite", "is_signed", "adjusted", "as_tuple"):
            return getattr(self.native, name)
        methods: dict[str, Callable[..., Any]] = {
            "normalize": lambda: self.of(self.native.normalize(), self.traced_number, self.is_known),
            "scaleb": lambda power: self * Decimal(f"1e{power}"),
            "is_zero": lambda: not self,
            "copy_abs": lambda: _arithmetic(abs)(self),
            "copy_negate": lambda: _arithmetic(operator.neg)(self),
        }
        if name not in methods:
            raise AttributeError(f"a traced Decimal has no {name!r}")
        return methods[name]

    def __str__(self) -> str:
        is_short = len(self.native.normalize().as_tuple().digits) < _FLOAT_DIGITS
        is_sure = self.is_known and (is_short or self.native.as_tuple().exponent == 0)
        return str(self.native) if is_sure else printing.shown(self.traced_number, "")

    def __repr__(self) -> str:
        return f"Decimal('{self}')"


class _IsFraction(type):
    def __instancecheck__(cls, value: Any) -> bool:
        return type(value) in (cls, fractions.Fraction)


class Fraction(_Exact, metaclass=_IsFraction):
    """One that is made from integers stays Python's own, since arithmetic among integers is exact."""

    native_type = fractions.Fraction

    def __new__(cls, value: Any = 0, denominator: Any = None) -> Any:
        if denominator is not None:
            return cls(value) / denominator
        if isinstance(value, printing.Printed | Number):
            return cls.of(fractions.Fraction(Number(value).mid), Number(value), is_known=False)
        if isinstance(value, _Exact):
            return cls.of(fractions.Fraction(value.native), value.traced_number, value.is_known)
        native = fractions.Fraction(value)
        is_real = isinstance(value, str) and not set(value).isdisjoint(".eE")
        return cls.of(native, Number(value)) if is_real else native

    numerator = property(lambda self: self.as_integer_ratio()[0])
    denominator = property(lambda self: self.as_integer_ratio()[1])

    def limit_denominator(self, most: int = 10**6) -> Any:
        return self.native.limit_denominator(most)

    def __round__(self, places: int | None = None) -> Any:
        rounded = round(self.traced_number, places)
        return rounded if places is None else self.of(fractions.Fraction(repr(rounded.mid)), rounded)

    def __str__(self) -> str:
        return str(self.native)


def fraction_members() -> dict[str, Any]:
    """From Python 3.12 a fraction prints with decimals, where a solution's float may fall beside a tie."""

    def formatted(self: fractions.Fraction, spec: str) -> str:
        has_decimals = printing.style_of(spec) is not printing.ALL_DIGITS
        return printing.shown(from_fraction(self), spec) if has_decimals else format(str(self), spec)

    fractions.Fraction.__format__ = formatted  # type: ignore[method-assign, assignment]
    return {"Fraction": Fraction}
