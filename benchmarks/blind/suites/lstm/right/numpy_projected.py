import sys
import numpy as np


def sigmoid(z):
    return np.exp(-np.logaddexp(0, -z))


def show(values):
    print(*("%.4f" % (round(v, 4) + 0.0) for v in values.tolist()))


words = sys.stdin.read().split()
T, D, H = map(int, words[:3])
data = np.array([float(s) for s in words[3:]])
W, U, b, h, c, X = np.split(data, np.cumsum([4 * H * D, 4 * H * H, 4 * H, H, H]))
U = U.reshape(4, H, H)
drive = X.reshape(T, D) @ W.reshape(4 * H, D).T + b
for row in drive:
    i, f, g, o = row.reshape(4, H) + U @ h
    c = sigmoid(f) * c + sigmoid(i) * np.tanh(g)
    h = sigmoid(o) * np.tanh(c)
    show(h)
show(c)
