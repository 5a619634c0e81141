# mistake: Activations are clipped before the zero point is added.
import sys

import numpy as np


def nearest(a, b):
    q, r = divmod(a, b)
    return q + (2 * r > b or (2 * r == b and q % 2 == 1))


n, m, d, scale, zero, *rest = sys.stdin.read().split()
n, m, d, zero = int(n), int(m), int(d), int(zero)
places = max(len(t.partition(".")[2]) for t in rest + [scale])
unit = 10 ** places


def fixed(text):
    whole, _, tail = text.partition(".")
    return int(whole + tail.ljust(places, "0"))


s = fixed(scale)
data = np.array([fixed(t) for t in rest], dtype=object).reshape(n + m, d)
X, W = data[:n], data[n:]
low, span = W.min(), W.max() - W.min()
QX = np.array([[min(max(nearest(v, s), -128), 127) + zero for v in r] for r in X], dtype=np.int64)
QW = np.array([[nearest(255 * (v - low), span or 1) - 128 for v in r] for r in W], dtype=np.int64)
for line in (QX - zero) @ QW.T:
    print(" ".join(map(str, line)))
X2 = (QX - zero).astype(object) * s
W2 = (QW + 128).astype(object) * span + 255 * low
E = X2.dot(W2.T) - 255 * X.dot(W.T)
digits = str(nearest((E * E).sum() * 10 ** 6, n * m * (255 * unit * unit) ** 2)).zfill(7)
print(digits[:-6] + "." + digits[-6:])
