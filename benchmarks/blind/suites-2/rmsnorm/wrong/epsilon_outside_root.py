# mistake: eps is added after the square root.
import sys
from decimal import ROUND_HALF_UP, Decimal, getcontext

import numpy as np

getcontext().prec = 60
CENT = Decimal("0.01")


def show(v):
    text = format(Decimal(float(v)).quantize(CENT, ROUND_HALF_UP), "f")
    return "0.00" if text == "-0.00" else text


words = sys.stdin.read().split()
m, n = int(words[0]), int(words[1])
values = np.array([np.longdouble(t) for t in words[2:]])
eps, gamma, beta = values[0], values[1:1 + n], values[1 + n:1 + 2 * n]
table = values[1 + 2 * n:].reshape(m, 2 * n + 2)
l, alpha, x, r = table[:, :1], table[:, 1:2], table[:, 2:2 + n], table[:, 2 + n:]
live = np.arange(n) < l
h = np.where(live, x + alpha * r, 0)
energy = (h * h).sum(axis=1, keepdims=True)
rms = np.sqrt(energy / np.maximum(l, 1)) + eps
y = np.where(live, gamma * h / np.where(rms > 0, rms, 1) + beta, 0)
for i in range(m):
    print(*map(show, y[i]), "|", show(rms[i, 0]), "|", show(energy[i, 0]))
