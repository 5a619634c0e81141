"""The kinds of hard values. Each family fills a matrix, and a row is what an operator reduces."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from judge.numerics.floats import Floats
from judge.numerics.precisions import FLOAT16, FloatType

Matrix = tuple[int, int]
Family = Callable[[Generator, Matrix, FloatType], Floats]


def _per_row(random: Generator, shape: Matrix, choices: list[float]) -> Floats:
    """Every choice comes up, if there are rows enough."""
    return np.resize(random.permutation(choices), (shape[0], 1))


def _huge(storage: FloatType) -> float:
    """Past float16, if the type goes there. Products of such numbers still fit float32."""
    return 2.0**14 if storage is FLOAT16 else 2.0**18


def _normal(*scales: float) -> Family:
    return lambda random, shape, _: random.choice(scales) * random.standard_normal(shape)


def _huge_values(random: Generator, shape: Matrix, storage: FloatType) -> Floats:
    return _huge(storage) * random.standard_normal(shape)


def _positive(random: Generator, shape: Matrix, _: FloatType) -> Floats:
    """Nothing cancels, so a sum outgrows a narrow accumulator."""
    return random.uniform(0.5, 1.5, shape)


def _around(centres: Floats, random: Generator, shape: Matrix, storage: FloatType) -> Floats:
    return centres + np.maximum(1, 2 * storage.unit * np.abs(centres)) * random.standard_normal(shape)


def _offset(random: Generator, shape: Matrix, storage: FloatType) -> Floats:
    centres = random.choice([-1, 1]) * _per_row(random, shape, [10, 100, 300, 3000])
    return _around(centres, random, shape, storage)


def _negative(random: Generator, shape: Matrix, storage: FloatType) -> Floats:
    """Below where a maximum may start, and below a weak mask."""
    return _around(-_per_row(random, shape, [20, 120, 1200, 3 * _huge(storage)]), random, shape, storage)


def _constant(random: Generator, shape: Matrix, _: FloatType) -> Floats:
    return _per_row(random, shape, [0, 1, -3, 0.1, 0.003, 77.7]) * np.ones(shape)


def _nearly_constant(random: Generator, shape: Matrix, storage: FloatType) -> Floats:
    """The variance is lost beside the square of the mean."""
    moved = random.random(shape) < _per_row(random, shape, [0, 0, 0.05, 0.3])
    moved[np.arange(shape[0]), random.integers(shape[1], size=shape[0])] = True
    level = _per_row(random, shape, [1, -30, 250, 1000, -5000]) * random.uniform(1, 2, (shape[0], 1))
    return level * (1 + moved * max(2 * storage.unit, 2.0**-11))


def _integers(random: Generator, shape: Matrix, _: FloatType) -> Floats:
    """Their sums are exact in any order, so the range has no room for a lost term."""
    return random.integers(random.choice([-3, -7]), 8, shape).astype(np.float64)


def _end_spikes(random: Generator, shape: Matrix, _: FloatType) -> Floats:
    values = random.standard_normal(shape)
    values[::2, -1:] = _per_row(random, shape, [12, 150, -150])[::2]
    values[1::2, :1] = _per_row(random, shape, [12, 150, -150])[1::2]
    return values


def _stripes(random: Generator, shape: Matrix, _: FloatType) -> Floats:
    """Each column stands out in one row, so no term can go missing unseen."""
    is_large = random.permutation(shape[1]) % shape[0] == np.arange(shape[0])[:, None]
    return np.where(is_large, random.uniform(15, 16, shape), 0.0)


def _sparse(random: Generator, shape: Matrix, _: FloatType) -> Floats:
    """A few terms in each sum, at places that move, so that its range is a few ulps wide at any length."""
    values, rows = np.zeros(shape), np.arange(shape[0])
    for places in (*random.integers(shape[1], size=(3, shape[0])), -1 - rows % shape[1] // 2):
        values[rows, places] = random.choice([-1, 1], shape[0]) * random.uniform(1, 12, shape[0])
    return values


def _unlike_rows(random: Generator, shape: Matrix, _: FloatType) -> Floats:
    return _per_row(random, shape, [1e-4, 0.02, 1, 6, 200]) * random.standard_normal(shape)


def _all_sizes(random: Generator, shape: Matrix, _: FloatType) -> Floats:
    return np.asarray(random.choice([-1, 1], shape) * 2 ** random.uniform(-16, 8, shape))


def _ramps(random: Generator, shape: Matrix, _: FloatType) -> Floats:
    """A running maximum changes at every step, or never."""
    slopes = _per_row(random, shape, [1, 6, -6, 25, 110, -110]) * random.uniform(0.8, 1.2, (shape[0], 1))
    return slopes * np.linspace(-1, 1, shape[1])


# Those that tell the most about long rows come first.
FAMILIES: dict[str, Family] = {
    "normal": _normal(1),
    "positive": _positive,
    "integers": _integers,
    "stripes": _stripes,
    "sparse": _sparse,
    "ramps": _ramps,
    "end spikes": _end_spikes,
    "offset": _offset,
    "constant": _constant,
    "large": _normal(4, 10, 40),
    "nearly constant": _nearly_constant,
    "small": _normal(1e-3, 1e-2),
    "tiny": _normal(1e-6, 1e-5),
    "huge": _huge_values,
    "negative": _negative,
    "unlike rows": _unlike_rows,
    "all sizes": _all_sizes,
}


def with_masks(random: Generator, values: Floats, storage: FloatType) -> Floats:
    """Stretches that cover whole tiles, at the start, at the end and in between. One cell of a row stays."""
    rows, length = values.shape
    at, masked = np.arange(length), values.copy()
    for row, kind in enumerate(np.resize(random.permutation(6), rows)):
        tile = 1 << random.integers(max(length.bit_length() - 4, 0), length.bit_length())
        patterns = (at < length - 1, at < tile, at >= tile, at // tile % 2 == 0, at > 0, at < 3 * length // 4)
        is_hidden = patterns[kind] & (at < length - 1 if patterns[kind].all() else True)
        masked[row, is_hidden] = -storage.largest if row % 4 == 3 else -np.inf
    return masked
