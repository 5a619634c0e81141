"""Infinity as a mask means what it does in numpy, and is undefined wherever numpy gives inf or nan."""

import numpy as np
import pytest
from numerics.formulas import answer, radius, read

from judge.numerics.array import Array
from judge.numerics.infinity import without_infinity

VALUES = [["1.5", "-2", "0.25"], ["4", "0", "-2.5"], ["-1", "-3", "-7"]]
CAUSAL = np.tri(3, dtype=bool)


def softmax(scores):
    weights = np.exp(scores - scores.max(-1, keepdims=True))
    return weights / weights.sum(-1, keepdims=True)


@pytest.mark.parametrize(
    "formula",
    [
        lambda x: softmax(np.where(CAUSAL, x, -np.inf)),
        lambda x: softmax(np.where(x > 0, x, -np.inf)),
        lambda x: softmax((x + np.where(CAUSAL, 0, -np.inf)) / np.sqrt(abs(x[0, 0])) * 2),
        lambda x: np.where(CAUSAL, x, -np.inf) * x[::-1],
        lambda x: np.exp(np.where(CAUSAL, x, -np.inf) * x[::-1]),
        lambda x: np.where(x > 0, x, np.inf).min(1),
        lambda x: np.where(x < 1, x, float("-inf")).argmax(1),
        lambda x: np.argsort(np.where(x > -2.2, x, -np.inf)[:2]),
        lambda x: np.sort(np.where(CAUSAL, x, np.inf))[:, :2],
        lambda x: np.maximum(np.where(CAUSAL, x, -np.inf).T, x),
        lambda x: np.minimum(np.minimum(np.inf, x[0]), x[1]) + 1 / (x[2] + np.inf),
        lambda x: np.where(np.where(CAUSAL, x, -np.inf) == -np.inf, 7, x) + (x > -np.inf),
        lambda x: np.pad(x[0], 1, constant_values=-np.inf)[np.arange(3)[:, None] + np.arange(3)].max(1),
        lambda x: np.where(CAUSAL, x, -np.inf).sum(1),
        lambda x: np.where(CAUSAL, x, -np.inf) + np.where(CAUSAL.T, x, np.inf),
    ],
)
def test_it_agrees_with_numpy(formula):
    with np.errstate(all="ignore"):
        expected = np.ravel(formula(np.array(VALUES, float)))
    result = Array(without_infinity(formula(read(VALUES)).node))
    assert answer(result, 6).split() == [
        f"{each + 0.0:.6f}" if np.isfinite(each) else "undefined" for each in expected
    ]
    assert (radius(result).ravel() < 1e-13 * (1 + abs(expected)))[np.isfinite(expected)].all()


def test_a_masked_weight_is_exactly_zero():
    weights = Array(without_infinity(softmax(np.where(CAUSAL, read(VALUES), -np.inf)).node))
    assert not radius(weights)[~CAUSAL].any()
