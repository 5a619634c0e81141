# mistake: The cell state is clipped to the range -50 .. 50.
import sys

import numpy as np

words = sys.stdin.read().split()
T, D, H = map(int, words[:3])
values = np.array([float(t) for t in words[3:]], dtype=np.float64)
W, U, b, h, c, X = np.split(values, np.cumsum([4 * H * D, 4 * H * H, 4 * H, H, H]))
W, U, X = W.reshape(4, H, D), U.reshape(4, H, H), X.reshape(T, D)
b = b.reshape(4, H)


def sigmoid(z):
    return 1 / (1 + np.exp(-z))


def show(values):
    print(" ".join("%.4f" % v for v in values).replace("-0.0000", "0.0000"))


for x in X:
    i, f, g, o = W @ x + U @ h + b
    c = np.clip(sigmoid(f) * c + sigmoid(i) * np.tanh(g), -50, 50)
    h = sigmoid(o) * np.tanh(c)
    show(h)
show(c)
