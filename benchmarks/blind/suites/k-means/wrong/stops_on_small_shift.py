# mistake: The loop also stops once the centres are close to their old places by np.allclose.
import statistics
import sys
import numpy as np

words = sys.stdin.read().split()
n, d, k, limit = map(int, words[:4])
X = np.array([float(s) for s in words[4:]]).reshape(n, d)
C = X[:k].copy()
labels = np.full(n, -1)
rounds = 0
for _ in range(limit):
    new = ((X[:, None] - C) ** 2).sum(2).argmin(1)
    if (new == labels).all():
        break
    labels = new
    old = C.copy()
    for j in np.unique(labels):
        C[j] = [statistics.mean(col) for col in X[labels == j].T.tolist()]
    rounds += 1
    if np.allclose(C, old):
        break
inertia = ((X - C[labels]) ** 2).sum()
print(f"{rounds} {inertia:.4f}")
for row in C:
    print(*(f"{v:.4f}" for v in row))
print(*labels)
