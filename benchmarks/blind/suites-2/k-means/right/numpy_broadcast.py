import sys

import numpy as np

words = sys.stdin.read().split()
n, d, k, limit = map(int, words[:4])
X = np.array([float(t) for t in words[4:]], dtype=np.float64).reshape(n, d)
centres = X[:k].copy()
labels = np.full(n, -1)
rounds = 0
while rounds < limit:
    fresh = ((X[:, None] - centres[None]) ** 2).sum(axis=2).argmin(axis=1)
    if np.array_equal(fresh, labels):
        break
    labels = fresh
    for j in np.unique(labels):
        members = X[labels == j]
        centres[j] = members[0] + (members - members[0]).mean(axis=0)
    rounds += 1
print("%d %.4f" % (rounds, ((X - centres[labels]) ** 2).sum()))
for centre in centres:
    print(*("%.4f" % v for v in centre))
print(*labels.tolist())
