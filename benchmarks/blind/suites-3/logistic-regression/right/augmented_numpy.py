import sys

import numpy as np

data = np.array([float(t) for t in sys.stdin.read().split()])
n, d, limit = (int(v) for v in data[:3])
rate, decay, tol = data[3:6]
table = data[6:].reshape(n, d + 1)
y = table[:, d]
X = np.hstack([table[:, :d], np.ones((n, 1))])
penalty = np.append(np.full(d, decay), 0.0)


def objective(theta):
    return np.logaddexp(0, (1 - 2 * y) * (X @ theta)).mean() + penalty @ theta ** 2 / 2


theta = np.zeros(d + 1)
history = [objective(theta)]
for step in range(1, limit + 1):
    p = np.exp(-np.logaddexp(0, -(X @ theta)))
    theta = theta - rate * (X.T @ (p - y) / n + penalty * theta)
    history.append(objective(theta))
    if history[-2] - history[-1] < tol:
        break
print("%d %.6f" % (step, history[-1]))
print(" ".join("%.6f" % v for v in theta[:d]))
print("%.6f" % theta[d])
