import sys
import numpy as np

raw = np.array(sys.stdin.buffer.read().split(), dtype=np.int64)
n, d, T = raw[:3]
table = raw[3:].reshape(n, d + 1)
X, y = table[:, :-1], table[:, -1]
stumps = []
for j in range(d):
    u = np.unique(X[:, j])
    for t in (u[:-1] + u[1:]) / 2:
        for s in (1, -1):
            stumps.append((j, t, s, np.where(X[:, j] <= t, s, -s)))
w = np.ones(n) / n
margin = np.zeros(n)
for _ in range(T):
    errors = np.array([w[h != y].sum() for *_, h in stumps])
    k = np.flatnonzero(errors <= errors.min() + 1e-10)[-1]
    j, t, s, h = stumps[k]
    e = max(errors[k], 1e-6)
    alpha = 0.5 * np.log((1 - e) / e)
    w = w * np.exp(-alpha * y * h)
    w /= w.sum()
    margin += alpha * h
    print("%d %.1f %d %.4f" % (j, t, s, abs(alpha)))
print("loss %.5f" % np.mean(np.exp(-y * margin)))
