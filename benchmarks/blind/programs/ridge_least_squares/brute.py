import sys
import numpy as np

tokens = sys.stdin.read().split()
n, d, lam = int(tokens[0]), int(tokens[1]), float(tokens[2])
table = np.array(tokens[3:], dtype=float).reshape(n, d + 1)
A = np.hstack([np.ones((n, 1)), table[:, :d]])
y = table[:, d]
penalty = lam * np.eye(d + 1)
penalty[0, 0] = 0
w = np.linalg.solve(A.T @ A + penalty, A.T @ y)
r2 = 1 - np.sum((y - A @ w) ** 2) / np.sum((y - y.mean()) ** 2)


def show(x):
    return "%.5f" % (0 if abs(x) < 5e-6 else x)


print(" ".join(show(x) for x in w))
print("R2", show(r2))
