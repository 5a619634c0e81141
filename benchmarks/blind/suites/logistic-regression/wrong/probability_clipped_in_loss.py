# mistake: Probabilities are clipped to 1e-7 from 0 and 1 inside the loss.
import sys
import numpy as np

tok = sys.stdin.read().split()
n, d, limit = map(int, tok[:3])
rate, decay, tolerance = map(float, tok[3:6])
data = np.array([float(t) for t in tok[6:]]).reshape(n, d + 1)
X, y = data[:, :d], data[:, d]


def objective(w, b):
    z = X @ w + b
    p = np.clip(1 / (1 + np.exp(-z)), 1e-7, 1 - 1e-7)
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p)) + decay / 2 * (w @ w)


w, b = np.zeros(d), 0.0
loss = objective(w, b)
for step in range(1, limit + 1):
    error = 1 / (1 + np.exp(-(X @ w + b))) - y
    w, b = w - rate * (X.T @ error / n + decay * w), b - rate * error.mean()
    before, loss = loss, objective(w, b)
    if before - loss < tolerance:
        break
print(f"{step} {loss:.6f}")
print(*(f"{v:.6f}" for v in w))
print(f"{b:.6f}")
