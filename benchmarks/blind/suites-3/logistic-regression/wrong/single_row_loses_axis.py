# mistake: The table is read with loadtxt, which drops an axis when there is only one row.
import sys

import numpy as np

lines = sys.stdin.read().splitlines()
data = np.array([float(t) for t in lines[0].split() + lines[1].split()])
n, d, limit = (int(v) for v in data[:3])
rate, decay, tol = data[3:6]
table = np.loadtxt(lines[2:])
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
