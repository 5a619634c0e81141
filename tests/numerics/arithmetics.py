"""Three ways to run one formula: judge's, the truth in fractions and Arb, and a simulated sound program."""

import math
import operator
from decimal import ROUND_HALF_EVEN, ROUND_HALF_UP, Decimal
from fractions import Fraction
from functools import lru_cache, partial, reduce
from types import SimpleNamespace

import flint
import numpy as np

from judge.numerics import functions

# Those that Arb spells otherwise.
IN_ARB = {
    "sigmoid": lambda x: 1 / (1 + (-x).exp()),
    "log2": lambda x: x.log_base(2),
    "log10": lambda x: x.log_base(10),
    "exp2": lambda x: 2**x,
    "arcsin": flint.arb.asin,
    "arccos": flint.arb.acos,
    "arctan": flint.arb.atan,
    "arctan2": flint.arb.atan2,
    "hypot": lambda a, b: (a * a + b * b).sqrt(),
}
WITH_A_DOMAIN = ("sqrt", "log", "log1p", "log2", "log10", "power", "arcsin", "arccos")
LIBRARY = (*IN_ARB, *WITH_A_DOMAIN, "exp", "expm1", "tanh", "erf", "sin", "cos", "tan")
TRUE_DIGITS = 250


def half_away(value):
    size = math.floor(abs(value) + Fraction(1, 2))
    return size if value >= 0 else -size


TO_INTEGER = {
    "floor": math.floor,
    "ceil": math.ceil,
    "trunc": math.trunc,
    "round_half_even": round,
    "round_half_away": half_away,
}

JUDGE = SimpleNamespace(
    **{name: getattr(functions, name) for name in functions.__all__},
    number=functions.array,
    divide=operator.truediv,
    matmul=operator.matmul,
    affine=lambda a, b, c: a @ b + c,
    sum=lambda x: x.sum(-1, keepdims=True),
    mean=lambda x: x.mean(-1, keepdims=True),
    cumsum=lambda x: x.cumsum(-1),
    product=lambda x: x.prod(-1, keepdims=True),
    variance=lambda x: x.var(-1, keepdims=True),
)


class Undefined(Exception):
    pass


class TooLong(Exception):
    """No fraction should hold this value."""


@lru_cache(maxsize=4096)
def true_value(name, *values):
    """A library function to TRUE_DIGITS digits, which is exact where the value is a short decimal."""
    if name == "power" and (values[0] == 0 or values[1] == 0):
        if values[1] < 0:
            raise Undefined
        return Fraction(values[1] == 0)
    with flint.ctx.workdps(4 * TRUE_DIGITS):
        x, *rest = (flint.arb(flint.fmpq(each.numerator, each.denominator)) for each in values)
        if name == "power":
            result = x ** (int(values[1]) if values[1].denominator == 1 else rest[0])
        else:
            result = (IN_ARB.get(name) or getattr(flint.arb, name))(x, *rest)
        if not result.is_finite():
            raise Undefined if name in WITH_A_DOMAIN else TooLong
        if not result.is_zero() and not abs(abs(result).log()) < 2000:
            raise TooLong
        return Fraction(result.mid().str(TRUE_DIGITS, radius=False))


def fractions(values):
    return np.frompyfunc(Fraction, 1, 1)(np.asarray(values).astype(object))


class Plain:
    """What needs no rounding, on numpy arrays of any type."""

    maximum, minimum, clip, stack, concatenate = map(
        staticmethod, (np.maximum, np.minimum, np.clip, np.stack, np.concatenate)
    )
    where, take_along_axis = staticmethod(np.where), staticmethod(np.take_along_axis)
    sort, argsort = staticmethod(np.sort), staticmethod(partial(np.argsort, kind="stable"))

    def __getattr__(self, name):
        if name in LIBRARY:
            return partial(self.cell_by_cell, partial(self.library, name))
        return partial(self.cell_by_cell, partial(self.to_integer, name))

    def sign(self, x):
        return self.cell_by_cell(lambda value: self.number(int(value > 0) - int(value < 0)), x)

    def top_k(self, x, k):
        order = np.array([sorted(range(len(row)), key=lambda i: (-row[i], i))[:k] for row in x])
        return SimpleNamespace(values=np.take_along_axis(x, order, -1), indices=order)

    def sum(self, x):
        return np.array([[self.total(list(row))] for row in x], self.dtype)

    def cumsum(self, x):
        return np.concatenate([self.sum(x[:, : end + 1]) for end in range(x.shape[1])], 1)

    def mean(self, x):
        return self.divide(self.sum(x), self.number(x.shape[1]))

    def product(self, x):
        return np.array([[self.total(list(row), operator.mul)] for row in x], self.dtype)

    def variance(self, x):
        deviation = x - self.mean(x)
        return self.mean(deviation * deviation)

    def matmul(self, a, b):
        return np.array([[self.dot(row, column) for column in b.T] for row in a], self.dtype)

    def affine(self, a, b, c):
        """The offset is one more term of each sum."""
        cells = [[self.total([*(a[i] * b[:, j]), c[i, j]]) for j in range(b.shape[1])] for i in range(len(a))]
        return np.array(cells, self.dtype)

    def cell_by_cell(self, function, *arrays):
        cells = np.broadcast(*(np.asarray(each, self.dtype) for each in arrays))
        return np.array([function(*each) for each in cells], self.dtype).reshape(cells.shape)


class Truth(Plain):
    dtype = object
    number, divide = Fraction, staticmethod(operator.truediv)

    def total(self, terms, join=operator.add):
        return reduce(join, terms)

    def pi(self):
        return 4 * true_value("atan", Fraction(1))

    def dot(self, a, b):
        return sum(a * b)

    def library(self, name, *values):
        return true_value(name, *map(Fraction, values))

    def to_integer(self, name, value):
        return Fraction(TO_INTEGER[name](value))


class Program(Plain):
    """Makes, at random, each of the choices that a sound program is free to make."""

    def __init__(self, float_type, random):
        self.dtype, self.random = np.dtype(float_type.name).type, random

    def number(self, value):
        return self.dtype(float(value))

    def pi(self):
        return self.number(math.pi)

    def divide(self, a, b):
        return a / b if self.random.random() < 0.5 else a * (self.number(1) / b)

    def total(self, terms, join=operator.add):
        self.random.shuffle(terms)
        if self.random.random() < 0.5:
            return reduce(join, terms)
        while len(terms) > 1:
            terms = [*terms[2:], join(terms[0], terms[1])]
        return terms[0]

    def variance(self, x):
        if self.random.random() < 0.5:
            return super().variance(x)
        mean, squares = x[:, :1], self.number(0)
        for at in range(1, x.shape[1]):  # Welford's method
            before = x[:, at, None] - mean
            mean = mean + before / self.number(at + 1)
            squares = squares + before * (x[:, at, None] - mean)
        return squares / self.number(x.shape[1])

    def dot(self, a, b):
        if self.random.random() < 0.5 or not np.isfinite((a * b).sum()):
            return self.total(list(a * b))
        total = self.number(0)
        for left, right in zip(fractions(a), fractions(b), strict=True):
            total = self.number(left * right + Fraction(float(total)))
        return total

    def library(self, name, *values):
        try:
            true = true_value(name, *(Fraction(float(each)) for each in values))
            result = self.number(true)
        except (Undefined, ValueError, OverflowError):
            return self.number(math.nan)
        at_one = name in ("log", "log2", "log10", "arccos", "power") and values[0] == 1
        if name == "arctan2" and values[0] == 0:
            return self.dtype(np.arctan2(*values))  # the signs of zeros matter
        if float(result) == true and (name == "sqrt" or 0 in values or at_one):
            return result
        toward = self.number(self.random.choice([-math.inf, math.inf]))
        for _ in range(self.random.choice([0, 3, 3])):
            result = np.nextafter(result, toward)
        return (
            abs(result)
            if name in ("sqrt", "exp", "exp2", "sigmoid", "hypot") or (name == "power" and true >= 0)
            else result
        )

    def to_integer(self, name, value):
        if not np.isfinite(value):
            return value
        if name == "round_half_away" and self.random.random() < 0.5:
            return np.copysign(np.floor(abs(value) + self.number(0.5)), value)
        return self.number(TO_INTEGER[name](Fraction(float(value))))

    def printed(self, value, decimals, ties):
        """The steps that each usual way to print gives."""
        value, scale = self.dtype(value), self.number(10**decimals)
        rule = ROUND_HALF_UP if ties == "away" else ROUND_HALF_EVEN
        rounding = half_away if ties == "away" else round
        shortest = Decimal(np.format_float_scientific(value, unique=True))
        ways = [
            rounding(Fraction(float(value)) * 10**decimals),
            int(shortest.scaleb(decimals).to_integral_value(rule)),
        ]
        if np.isfinite(scaled := value * scale):
            away = np.copysign(np.floor(abs(scaled) + self.number(0.5)), value)
            whole = away if ties == "away" else np.rint(scaled)
            ways += [int(whole), int(f"{float(whole / scale):.{decimals}f}".replace(".", ""))]
        return ways
