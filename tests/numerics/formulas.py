"""The founding formulas, and short ways to feed and read a formula."""

from decimal import Decimal

import numpy as np

from judge.numerics.answers import Target, round_cells
from judge.numerics.array import Array
from judge.numerics.bound_pass import propagate
from judge.numerics.decimals import Decimals
from judge.numerics.functions import arange, array, exp, maximum, sqrt, where
from judge.numerics.operations import data
from judge.numerics.precisions import FLOAT64
from judge.numerics.ranges import allowance
from judge.problems.printed_digits import FixedDecimals


def read(tokens):
    """An input array, from nested lists of tokens or from one line of them."""
    cells = np.array(tokens.split() if isinstance(tokens, str) else tokens, object)
    return Array(data(Decimals(cells, cells.shape), is_input=True))


def rounded(result, decimals=2, ties="away"):
    """Round with the shortcut and without it, which must agree."""
    target = Target(array(result).node, FixedDecimals(decimals, ties))
    fast, slow = (round_cells([target], shortcut=shortcut)[0] for shortcut in (True, False))
    assert fast.steps.tolist() == slow.steps.tolist()
    assert fast.undefined.tolist() == slow.undefined.tolist()
    return fast


def answer(result, decimals=2, ties="away"):
    cells = rounded(result, decimals, ties)
    return " ".join(
        "undefined" if undefined else format(Decimal(f"{steps}e-{decimals}"), "f")
        for steps, undefined in zip(cells.steps.tolist(), cells.undefined, strict=True)
    )


def radius(result, float_type=FLOAT64):
    return propagate([result.node], float_type)[0].radius


def reach(*forms, decimals=2, float_type=FLOAT64):
    """The allowance in steps, to each side."""
    rounding = FixedDecimals(decimals)
    distance = allowance(propagate([each.node for each in forms], float_type), rounding, float_type)
    return rounding.span(None, None, distance)


def rmsnorm(eps, gamma, beta, l, alpha, x, r):
    valid = arange(x.shape[1]) < l[:, None]
    h = where(valid, x + alpha[:, None] * r, 0)
    energy = (h * h).sum(axis=1)
    rms = sqrt(energy / maximum(l, 1) + eps)
    return where(valid, gamma * h / rms[:, None] + beta, 0), rms, energy


def softmax(lengths, scores):
    _, heads, size, _ = scores.shape
    i, j = arange(size)[:, None], arange(size)
    visible = (j <= i) & (i < lengths[:, None, None, None])
    penalised = scores - (i - j) * (arange(heads)[:, None, None] + 1)
    weights = where(visible, exp(penalised - penalised.max(-1, keepdims=True, where=visible)), 0)
    return where(visible, weights / weights.sum(-1, keepdims=True), 0)
