"""Loops, written once for formulas and for simulated sound programs. benchmarks/loops.py runs many."""

import operator
from types import SimpleNamespace

import numpy as np

import judge
from judge import Float, Line, Problem, Real, Text
from judge.comparison.compare import compare
from judge.grading.range_cache import work_out
from judge.spelling import steps_of

FORMULA = SimpleNamespace(
    **{name: getattr(judge, name) for name in ("sqrt", "tanh", "sigmoid", "sin", "cos", "stack")},
    number=judge.array,
    dot=operator.matmul,
    divide=operator.truediv,
    fused=lambda a, b, c: a * b + c,
)


class Program:
    """Keeps one set of the choices that a sound program is free to make, so that its errors can line up."""

    def __init__(self, precision, seed):
        self.type, self.random = np.dtype(precision).type, np.random.default_rng(seed)
        self.order = self.random.choice(["library", "forwards", "backwards", "shuffled"])
        self.fuses, self.inverts = self.random.random(2) < 0.5
        self.ulps = self.random.choice([0, 3, -3, None])  # None for noise
        self.stack = np.stack

    def number(self, text):
        return self.type(text)

    def fused(self, a, b, c):
        return (np.longdouble(1) * a * b + c).astype(self.type) if self.fuses else a * b + c

    def divide(self, a, b):
        return a * (self.type(1) / b) if self.inverts else a / b

    def dot(self, a, b):
        if self.order == "library":
            return a @ b
        places = self.random.permutation(len(b)) if self.order == "shuffled" else np.arange(len(b))
        terms = (a * b)[..., places[::-1] if self.order == "backwards" else places]
        return terms.cumsum(-1)[..., -1]

    def _library(self, function, x):
        value = np.asarray(function(np.asarray(x, np.longdouble))).astype(self.type)
        ulps = self.random.integers(-3, 4, value.shape) if self.ulps is None else self.ulps
        return (value + np.where(x == 0, 0, ulps) * np.spacing(value)).astype(self.type)

    def sigmoid(self, x):
        return self._library(lambda v: 1 / (1 + np.exp(-v)), x)

    def __getattr__(self, name):
        return lambda x: self._library(getattr(np, name), x)


def gradient(m, a, y, w):
    return m.divide(m.dot(a.T, m.dot(a, w) - y), m.number(len(y)))


def descent(m, a, y, w, steps=200):
    for _ in range(steps):
        w = m.fused(m.number("-0.5"), gradient(m, a, y, w), w)
    return w


def momentum(m, a, y, w, steps=200):
    velocity = 0 * w
    for _ in range(steps):
        velocity = m.fused(m.number("0.9"), velocity, gradient(m, a, y, w))
        w = m.fused(m.number("-0.1"), velocity, w)
    return w


def adam(m, a, y, w, steps=100):
    first, second, decays, one = 0 * w, 0 * w, [m.number(1)] * 2, m.number(1)
    for _ in range(steps):
        g, betas = gradient(m, a, y, w), (m.number("0.9"), m.number("0.999"))
        first = m.fused(betas[0], first, (one - betas[0]) * g)
        second = m.fused(betas[1], second, (one - betas[1]) * (g * g))
        decays = [each * beta for each, beta in zip(decays, betas, strict=True)]
        size = m.sqrt(m.divide(second, one - decays[1])) + m.number("1e-8")
        w = m.fused(m.number("-0.01"), m.divide(m.divide(first, one - decays[0]), size), w)
    return w


def lstm(m, a, y, w, steps=100):
    hidden, cell, weights = w, 0 * w, a[: 4 * len(w)]
    for step in range(steps):
        z = m.fused(a[-1, 0], y[step % len(y)], m.dot(weights, hidden) + y[: len(weights)]).reshape(4, -1)
        cell = m.fused(m.sigmoid(z[1]), cell, m.sigmoid(z[0]) * m.tanh(z[2]))
        hidden = m.sigmoid(z[3]) * m.tanh(cell)
    return hidden


def power_iteration(m, a, y, w, steps=150):
    for _ in range(steps):
        w = m.dot(a.T, m.dot(a, w))
        w = m.divide(w, m.sqrt(m.dot(w, w)))
    return w


def rotation(m, a, y, w, steps=500):
    u, v, cosine, sine = a[0], a[1], m.cos(w), m.sin(w)
    for _ in range(steps):
        u, v = m.fused(cosine, u, -(sine * v)), m.fused(sine, u, cosine * v)
    return m.stack([u, v])


def newton(m, a, y, w, steps=40):
    """Kepler's equation."""
    mean, eccentricity = 3 * a[0], abs(w) * m.number("0.8")
    x = mean
    for _ in range(steps):
        x = x - m.divide(
            m.fused(-eccentricity, m.sin(x), x) - mean, m.fused(-eccentricity, m.cos(x), m.number(1))
        )
    return x


LOOPS = [descent, momentum, adam, lstm, power_iteration, rotation, newton]
ROWS, WIDTH = 30, 6


def drawn(loop, seed, precision="float64", **options):
    """The input's arrays as text, and what is expected of them."""
    random = np.random.default_rng(seed)
    a, y, w = (np.char.mod("%.3f", random.uniform(-1, 1, shape)) for shape in ((ROWS, WIDTH), ROWS, WIDTH))
    problem = Problem(
        input=Text(
            Line(*(Real(name, -1, 1, shape=each.shape) for name, each in zip("ayw", (a, y, w), strict=True)))
        ),
        formula=lambda case: {"result": loop(FORMULA, case.a, case.y, case.w, **options)},
        output=Text(Line(Float("result"))),
    )
    return (a, y, w), work_out(problem, " ".join([*a.ravel(), *y, *w]), precision).expected


def run(loop, arrays, expected, precision, seed):
    """Whether one program passes, and the largest share of a cell's range that its error takes up."""
    with np.errstate(all="ignore"):
        values = loop(Program(precision, seed), *(each.astype(precision) for each in arrays))
    words = [repr(float(each)) for each in np.ravel(values)]
    shares = [0.0]
    for word, (below, above) in expected.widened.items():
        if word not in expected.excused:
            error = steps_of(words[word], 17, "any") - steps_of(expected.answer.split()[word], 17, "any")
            shares.append(error / above if error > 0 else -error / below)
    return compare(expected, " ".join(words)).passed, max(shares)
