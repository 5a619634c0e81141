"""The ready operators as plain numpy, written apart from their formulas."""

import math

import numpy as np
import pytest


def widened(function):
    """A kernel that accumulates in at least float32, and rounds once at the end."""

    def kernel(*arguments):
        stored = arguments[0].dtype
        wide = np.float64 if stored == np.float64 else np.float32
        results = function(*(each.astype(wide) if _is_real(each) else each for each in arguments))
        if isinstance(results, tuple):
            return tuple(each.astype(stored) for each in results)
        return results.astype(stored)

    return kernel


def _is_real(argument):
    return isinstance(argument, np.ndarray) and argument.dtype.kind != "i"


def failure(check, *arguments, **options):
    with pytest.raises(AssertionError) as caught:
        check(*arguments, **options)
    return str(caught.value)


def rmsnorm(x, w, eps):
    return x / np.sqrt((x * x).mean(-1, keepdims=True) + eps) * w


def layernorm(x, w, b, eps):
    return (x - x.mean(-1, keepdims=True)) / np.sqrt(x.var(-1, keepdims=True) + eps) * w + b


def softmax(x):
    weights = np.exp(x - x.max(-1, keepdims=True))
    return weights / weights.sum(-1, keepdims=True)


def log_softmax(x):
    shifted = x - x.max(-1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(-1, keepdims=True))


def cross_entropy(logits, target):
    return -np.take_along_axis(log_softmax(logits), target[..., None], -1)[..., 0]


def gelu(x):
    return x * np.vectorize(math.erfc)(-x / math.sqrt(2)) / 2


def silu(x):
    return x / (1 + np.exp(-x))


def matmul(a, b):
    return a @ b


def scores_of(q, k):
    return q @ k.swapaxes(-1, -2) * q.shape[-1] ** -0.5


def attention(q, k, v):
    return softmax(scores_of(q, k)) @ v


def causal_attention(q, k, v):
    return softmax(np.where(np.tri(q.shape[-2], dtype=bool), scores_of(q, k), -np.inf)) @ v


def masked_rmsnorm(x, r, alpha, lengths, gamma, beta, eps):
    y, rms, energy = np.zeros_like(x), np.zeros_like(alpha), np.zeros_like(alpha)
    for row in np.ndindex(lengths.shape):
        length = int(lengths[row])
        h = (x[row] + alpha[row] * r[row])[:length]
        energy[row] = h @ h
        rms[row] = np.sqrt(energy[row] / max(length, 1) + eps)
        y[row][:length] = h / rms[row] * gamma[:length] + beta[:length]
    return y, rms, energy


def causal_padded_softmax(scores, lengths):
    p = np.zeros_like(scores)
    for sequence, head in np.ndindex(scores.shape[:2]):
        for i in range(lengths[sequence]):
            penalty = (head + 1) * np.arange(i, -1, -1, dtype=scores.dtype)
            p[sequence, head, i, : i + 1] = softmax(scores[sequence, head, i, : i + 1] - penalty)
    return p
