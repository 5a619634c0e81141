"""Subtracts one maximum for the whole matrix instead of one for each row."""

import sys

import numpy as np


def main():
    tokens = sys.stdin.read().split()
    batches, heads, size = map(int, tokens[:3])
    lengths = np.array(tokens[3 : 3 + batches], dtype=int).reshape(batches, 1, 1, 1)
    scores = np.array(tokens[3 + batches :], dtype=np.float64).reshape(batches, heads, size, size)
    i, j = np.indices((size, size))
    slopes = np.arange(1, heads + 1).reshape(heads, 1, 1)
    scores -= (i - j) * slopes
    # Padded rows are computed like the others, and zeroed at the end.
    scores = np.where(j <= i, scores, -np.inf)
    weights = np.exp(scores - scores.max(axis=(-2, -1), keepdims=True))
    p = weights / weights.sum(axis=-1, keepdims=True)
    p = np.where((j <= i) & (i < lengths), p, 0)
    np.savetxt(sys.stdout, p.reshape(-1, size), fmt="%.4f")


main()
