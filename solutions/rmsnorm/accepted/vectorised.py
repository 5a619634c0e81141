"""All rows at once in numpy, with pairwise sums and the division before gamma."""

import sys

import numpy as np


def fmt(values):
    cents = np.floor(np.abs(values) * 100 + 0.5)
    signs = np.where((values < 0) & (cents > 0), "-", "")
    return [f"{s}{c // 100}.{c % 100:02d}" for s, c in zip(signs.tolist(), map(int, cents.tolist()))]


def main():
    data = np.array(sys.stdin.read().split(), dtype=np.float64)
    m, n, eps = int(data[0]), int(data[1]), data[2]
    gamma, beta = data[3 : 3 + 2 * n].reshape(2, n)
    rows = data[3 + 2 * n :].reshape(m, 2 + 2 * n)
    l, alpha = rows[:, :1], rows[:, 1:2]
    live = np.arange(n) < l
    h = np.where(live, rows[:, 2 : 2 + n] + alpha * rows[:, 2 + n :], 0)
    energy = (h * h).sum(axis=1, keepdims=True)
    rms = np.sqrt(energy / np.maximum(l, 1) + eps)
    y = np.where(live, h / np.where(rms > 0, rms, 1) * gamma + beta, 0)
    for row in np.hstack([y, rms, energy]):
        cells = fmt(row)
        print(" ".join(cells[:n]), cells[n], cells[n + 1], sep=" | ")


main()
