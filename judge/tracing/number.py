"""The traced number, which stands in for Python's `float`.

It is no subclass of `float`, so code that cannot be followed has to ask for its value, and is refused. The
commonest operations are written out for single floats, since numpy takes fifty times as long on one cell.
A test holds them against the table of primitives, which does all the others.
"""

from __future__ import annotations

import math
import numbers
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from itertools import count
from typing import Any, ClassVar, NoReturn

import numpy as np

from judge.compositions.reductions import WELFORDS_ROUNDINGS
from judge.numerics.bound import REACH, TWO_ROUNDINGS
from judge.numerics.choice_bounds import MARGIN
from judge.numerics.floats import Floats
from judge.numerics.primitives import TABLE
from judge.numerics.whole_bound import DEVIATES, MEDIAN_FACTOR
from judge.tracing import choices, printing, steps
from judge.tracing.fingerprints import is_never_negative
from judge.tracing.state import run
from judge.tracing.tape import READ, Term

_new, _inf = object.__new__, math.inf
_origins = count(1)
_MOST_DIGITS = 2000


class Number:
    """Every sound program's value, and `mid` too, lies within `radius` of the true one.

    A sum also knows how many terms it has and the sum of their sizes, so that it is bounded in any order.
    """

    __slots__ = ("count", "mass", "mid", "noise", "radius", "term")
    mid: float
    radius: float
    mass: float
    count: float
    term: Term
    noise: Any  # for the bound of the whole computation; None until it is needed
    __pow__: ClassVar[Callable[[Number, Any], Any]]  # from `number_functions`
    dtype = np.dtype(float)  # so numpy takes this class for `float`

    def __new__(cls, value: Any = 0.0) -> Any:
        if type(value) is str:
            return read(value, next(_origins))
        if type(value) is printing.Printed:
            return value.read_back()
        if isinstance(value, str | bytes | bytearray):
            return read(value if isinstance(value, str) else value.decode(), next(_origins))
        if (number := operand(value)) is not None:
            return number
        if isinstance(value, list | tuple) or getattr(value, "size", 1) != 1:
            raise TypeError(
                f"float() argument must be a string or a real number, not {type(value).__name__!r}"
            )
        return Number(value.item() if hasattr(value, "item") else type(value).__float__(value))

    def __add__(self, other: Any) -> Any:
        if type(other) is not Number and (other := operand(other)) is None:
            return NotImplemented
        total = _new(Number)
        total.mid = mid = self.mid + other.mid
        total.mass, total.count = self.mass + other.mass, self.count + other.count
        total.term, total.noise = ("add", self.term, other.term), None
        # Higham's bound is (n - 1) u times the sum of sizes, and this is what two sums gain by joining.
        carried = self.radius + other.radius
        total.radius = radius = carried + run.unit * (other.count * self.mass + self.count * other.mass)
        run.additions += 1
        if mid and carried and radius < run.safe_radius and total.count < run.additions and not run.whole:
            return total
        return _with_care(total, self, other, 1.0)

    __radd__ = __add__

    def __sub__(self, other: Any) -> Any:
        if type(other) is not Number and (other := operand(other)) is None:
            return NotImplemented
        total = _new(Number)
        total.mid = mid = self.mid - other.mid
        total.mass, total.count = self.mass + other.mass, self.count + other.count
        total.term, total.noise = ("sub", self.term, other.term), None
        carried = self.radius + other.radius
        total.radius = radius = carried + run.unit * (other.count * self.mass + self.count * other.mass)
        run.additions += 1
        if mid and carried and radius < run.safe_radius and total.count < run.additions and not run.whole:
            return total
        return _with_care(total, self, other, -1.0)

    def __mul__(self, other: Any) -> Any:
        if type(other) is not Number and (other := operand(other)) is None:
            return NotImplemented
        a, b = self.radius, other.radius
        product = _new(Number)
        product.mid = mid = self.mid * other.mid
        product.mass = size = abs(mid)
        product.count, product.term, product.noise = 1.0, ("mul", self.term, other.term), None
        carried = (abs(self.mid) + 3.0 * a) * b + abs(other.mid) * a
        product.radius = radius = carried + run.unit * (size + REACH * carried) + run.tiny
        if not radius < run.safe_radius:
            return by_the_table("mul", self, other)
        if not carried and (_is_zero(self) or _is_zero(other) or is_exact_product(size, self, other)):
            return exact(mid)
        return with_noise(product, self, other.mid, other, self.mid) if run.whole else product

    __rmul__ = __mul__

    def __truediv__(self, other: Any) -> Any:
        if type(other) is not Number and (other := operand(other)) is None:
            return NotImplemented
        least = abs(other.mid) - REACH * other.radius
        if not run.tiny < least < run.safe_radius:
            if not other.mid and not other.radius and not run.request.divides_like_numpy:
                run.report.divided_by_zero = True
                raise ZeroDivisionError("float division by zero")
            return by_the_table("div", self, other)
        mid, most = self.mid / other.mid, (abs(self.mid) + REACH * self.radius) / least
        # a * (1 / b) rounds twice.
        radius = (self.radius + most * other.radius) / least + TWO_ROUNDINGS * run.unit * most + run.tiny
        if not radius < run.safe_radius:
            return by_the_table("div", self, other)
        if not self.radius and (not self.mid or (not other.radius and math.frexp(least)[0] == 0.5)):
            if 1 < self.count <= other.mid and other.mid > 2:
                run.means.add(mid)
            return exact(mid)
        quotient = made(mid, radius, ("div", self.term, other.term))
        return with_noise(quotient, self, 1 / other.mid, other, -mid / other.mid) if run.whole else quotient

    def __neg__(self) -> Number:
        result = made(-self.mid, self.radius, ("neg", self.term))
        result.mass, result.count = self.mass, self.count
        result.noise = -noise_of(self) if run.whole and self.radius else None
        return result

    def __abs__(self) -> Number:
        result = made(abs(self.mid), self.radius, ("abs", self.term))
        if run.whole and self.radius and result.mid > REACH * self.radius:
            result.noise = math.copysign(1, self.mid) * noise_of(self)
        return result

    def __pos__(self) -> Number:
        return self

    def __floordiv__(self, other: Any) -> Any:
        if (divisor := operand(other)) is None:
            return NotImplemented
        if not self.radius and not divisor.radius:
            return exact(self.mid // divisor.mid)
        return whole_number(math.floor(self / divisor))

    def __mod__(self, other: Any) -> Any:
        return NotImplemented if operand(other) is None else self - (self // other) * other

    def __divmod__(self, other: Any) -> Any:
        return self // other, self % other

    def __bool__(self) -> bool:
        return bool(self != ZERO)

    def __hash__(self) -> int:
        # Two numbers that may be equal must meet in a set, so that their comparison is seen.
        is_near_zero = abs(self.mid) <= MARGIN * self.radius
        return hash(0 if is_near_zero else self.mid if self.mid.is_integer() else float(f"{self.mid:.12g}"))

    def __int__(self) -> int:
        return choices.to_integer(self, math.trunc)

    __trunc__ = __int__

    def __floor__(self) -> int:
        return choices.to_integer(self, math.floor)

    def __ceil__(self) -> int:
        return choices.to_integer(self, math.ceil)

    def __round__(self, places: int | None = None) -> Any:
        if places is None:
            return choices.to_integer(self, round)
        if not math.isfinite(self.mid):
            return self
        places, rule = int(places), choices.half_away if run.request.ties == "away" else round
        if self.radius * 10.0**places > 0.1:  # too many outcomes to follow, so a range holds them
            run.want_sharp(self.radius, max(abs(self.mid), 1))
            true = read(f"{choices.true_integer(self, rule, places)}e{-places}")
            return made(true.mid, 3 * self.radius + 10.0**-places, ("same", true.term))
        steps = choices.to_integer(self, rule, places, is_habit=run.request.ties == "either")
        return read(f"{'-' if not steps and self.mid < -MARGIN * self.radius else ''}{steps}e{-places}")

    def is_integer(self) -> bool:
        return math.isfinite(self.mid) and self == whole_number(round(self.mid))

    def as_integer_ratio(self) -> tuple[int, int]:
        return ratio_of(self, lambda: printing.true_value(self))

    def __format__(self, spec: str) -> str:
        return printing.shown(self, spec)

    def __repr__(self) -> str:
        return printing.shown(self, "")

    def __float__(self) -> NoReturn:
        run.refuse("a real number goes into code that cannot be followed")

    def __deepcopy__(self, memo: object = None) -> Number:
        return self

    __copy__ = conjugate = __deepcopy__
    real = property(__deepcopy__)


Number.__name__ = "float"
numbers.Real.register(Number)


def _comparison(test: choices.Test) -> Callable[[Number, Any], Any]:
    below, _, above = test

    def method(self: Number, other: Any) -> Any:
        if type(other) is not Number and (other := operand(other)) is None:
            return NotImplemented
        gap, doubt = self.mid - other.mid, MARGIN * (self.radius + other.radius)
        return above if gap > doubt else below if gap < -doubt else choices.compare(self, other, test)

    return method


def _reflected(name: str) -> Callable[[Number, Any], Any]:
    def method(self: Number, other: Any) -> Any:
        return NotImplemented if (left := operand(other)) is None else getattr(left, name)(self)

    return method


TESTS: dict[str, choices.Test] = {
    "lt": (True, False, False), "le": (True, True, False), "eq": (False, True, False),
    "gt": (False, False, True), "ge": (False, True, True), "ne": (True, False, True),
}  # fmt: skip
for _name, _test in TESTS.items():
    setattr(Number, f"__{_name}__", _comparison(_test))
for _name in ("sub", "truediv", "pow", "floordiv", "mod", "divmod"):
    setattr(Number, f"__r{_name}__", _reflected(f"__{_name}__"))


def made(mid: float, radius: float, term: Term) -> Number:
    number = _new(Number)
    number.mid, number.radius, number.mass = mid, radius, abs(mid)
    number.count = 1.0 if mid or radius else 0.0
    number.term, number.noise = term if radius else mid, None
    return number


def exact(value: float) -> Number:
    return made(value, 0.0, value)


ZERO, ONE = exact(0.0), exact(1.0)
_SMALL = {value: exact(float(value)) for value in range(-64, 1025)}


def rounded_once(mid: float, value: str | Fraction, origin: int = 0) -> Number:
    return made(mid, abs(mid) * run.unit + run.tiny, (READ, value, origin))


def read(text: str, origin: int = 0) -> Number:
    """A number at its decimal digits."""
    mid = float(text)
    # Hardly any decimal with a fraction is a float, so most are ruled out at a glance.
    if mid and len(text) < 25 and (mid * 4194304.0) % 1.0 > 0:
        return made(mid, abs(mid) * run.unit + run.tiny, (READ, text, origin))
    digits = Decimal(text.strip())
    if not digits.is_finite():
        return exact(mid)
    if digits and (math.isinf(mid) or len(text) + abs(digits.adjusted()) > _MOST_DIGITS):
        run.refuse(f"the number {text.strip()[:40]} is past the limits of float64")
    is_held = digits == Decimal(mid) and (not mid or abs(mid) < _step(mid) * run.exact_below)
    return exact(mid) if is_held else rounded_once(mid, text, origin)


def from_fraction(value: Fraction) -> Number:
    mid = float(value)
    is_held = mid == value and (not mid or abs(mid) < _step(mid) * run.exact_below)
    return exact(mid) if is_held else rounded_once(mid, value)


def whole_number(value: int) -> Number:
    if value in _SMALL:
        return _SMALL[value]
    return exact(float(value)) if abs(value) < run.exact_below else from_fraction(Fraction(value))


def operand(value: Any) -> Number | None:
    """None for what is no single number."""
    kind = type(value)
    if kind is int or isinstance(value, int | np.integer | np.bool_):
        return whole_number(int(value))
    if kind is Number:
        return value  # type: ignore[no-any-return]
    if isinstance(value, float | np.floating | Decimal):
        return read(str(value))
    return from_fraction(value) if kind is Fraction else getattr(value, "traced_number", None)


def ratio_of(x: Number, truth: Callable[[], Fraction]) -> tuple[int, int]:
    """Programs round with the two integers of a fraction, so those are read at both ends of the range too."""
    if not x.radius or run.is_exact:
        return truth().as_integer_ratio()
    ends = (Fraction(x.mid) + side * Fraction(printing.distance(x)) for side in (-1, 1))
    return choices.at_side(next(ends), truth, next(ends)).as_integer_ratio()


def _is_zero(x: Number) -> bool:
    return not x.mid and not x.radius


def _step(value: float) -> float:
    """Its lowest set bit."""
    top, bottom = value.as_integer_ratio()
    return (top & -top) / bottom if top else _inf


def is_exact_product(size: float, a: Number, b: Number) -> bool:
    """Whether a product of that size is exact."""
    if a.radius or b.radius:
        return False
    if size < run.exact_below and a.mid.is_integer() and b.mid.is_integer():
        return True
    return run.tiny <= size < _step(a.mid) * _step(b.mid) * run.exact_below


def _with_care(total: Number, a: Number, b: Number, sign: float) -> Number:
    """A sum that may be exact, infinite or too long, or that carries noise."""
    if sign < 0 and total.mid and not a.radius and not b.radius and b.mid in run.means:
        return by_the_table("with_roundings", exact(total.mid), whole_number(WELFORDS_ROUNDINGS))
    if _is_zero(b) or _is_zero(a):
        return exact(total.mid) if not total.mass else a if _is_zero(b) else b if sign > 0 else -b
    if not total.radius < run.safe_radius:
        return by_the_table("add", a, b if sign > 0 else -b)
    if not a.radius and not b.radius:
        is_whole = total.mass < run.exact_below and a.mid.is_integer() and b.mid.is_integer()
        if is_whole or total.mass < min(_step(a.mid), _step(b.mid)) * run.exact_below:
            total.radius, total.term = 0.0, total.mid
            return total if total.mid else ZERO
    if not total.mid and sign < 0 and choices.are_copies(a, b):
        return ZERO
    if total.count > 2 * run.additions + 8:
        # More terms than the program has additions, as in a, b = b, a + b. No program spells them out.
        total.mass, total.count = abs(a.mid) + abs(b.mid), 2.0 * run.additions
        total.radius = a.radius + b.radius + run.unit * total.mass
    if run.whole:
        with_noise(total, a, 1.0, b, sign)
        sizes = np.abs(total.noise)
        sizes.sort()
        total.radius = min(total.radius, MEDIAN_FACTOR * sizes.item(DEVIATES // 2) or _inf)
        steps.note_growth(total.radius, total.mass)
    return total


def noise_of(x: Number) -> Floats:
    if x.noise is None:
        x.noise = (x.radius if x.radius < _inf else 0.0) * steps.deviates()
    return x.noise  # type: ignore[no-any-return]


def with_noise(result: Number, a: Number, slope: float, b: Number = ZERO, other_slope: float = 0.0) -> Number:
    run.work += 4
    fresh = result.radius - abs(slope) * a.radius - abs(other_slope) * b.radius
    noise = (fresh if fresh > 0 else 0.0) * steps.deviates()
    if a.radius:
        noise += noise_of(a) if slope == 1 else slope * noise_of(a)
    if b.radius:
        noise += noise_of(b) if other_slope == 1 else other_slope * noise_of(b)
    result.noise = noise
    return result


def by_the_table(name: str, *args: Number) -> Number:
    run.work += 250 if run.whole else 80
    bounds = list(map(steps.bound_of, args))
    if name == "sqrt" and args[0].mid < REACH * args[0].radius and is_never_negative(args[0].term):
        bounds[0].never_negative = True
    with np.errstate(all="ignore"):
        mid, radius = map(float, steps.applied(name, bounds))
        result = made(mid, radius, (name, *(each.term for each in args)))
        if radius == _inf:
            run.heed_fault()
        if run.whole and 0 < radius < _inf and (derivative := TABLE[name].derivative):
            slopes = [float(steps.finite(each)) for each in derivative(*bounds)]
            with_noise(result, args[0], slopes[0], *(args[1:] and (args[1], slopes[1])))
    return result
