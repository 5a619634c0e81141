import sys

import numpy as np

words = sys.stdin.read().split()
n, d, limit = map(int, words[:3])
rate, decay, tolerance = map(float, words[3:6])
table = np.array([float(t) for t in words[6:]]).reshape(n, d + 1)
X, y = table[:, :d], table[:, d]


def loss_at(w, b):
    z = X @ w + b
    return np.mean(np.logaddexp(0, z) - y * z) + decay / 2 * (w @ w)


w, b = np.zeros(d), 0.0
loss = loss_at(w, b)
for steps in range(1, limit + 1):
    error = 1 / (1 + np.exp(-(X @ w + b))) - y
    w, b = w - rate * (X.T @ error / n + decay * w), b - rate * error.mean()
    before, loss = loss, loss_at(w, b)
    if before - loss < tolerance:
        break
print("%d %.6f" % (steps, loss))
print(*("%.6f" % v for v in w))
print("%.6f" % b)
