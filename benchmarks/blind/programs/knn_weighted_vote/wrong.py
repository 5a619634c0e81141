import numpy as np
from collections import defaultdict

n, q, d, k = map(int, input().split())
rows = [input().split() for _ in range(n)]
X = np.array([r[:-1] for r in rows], dtype=float)
names = [r[-1] for r in rows]
mu, sd = X.mean(axis=0), np.abs(X - X.mean(axis=0)).mean(axis=0)
sd[sd < 1e-12] = 1.0
X = (X - mu) / sd
for _ in range(q):
    z = (np.array(list(map(float, input().split()))) - mu) / sd
    dist = np.linalg.norm(X - z, axis=1)
    votes = defaultdict(float)
    for i in np.argsort(dist, kind="stable")[:k]:
        votes[names[i]] += 1 / (dist[i] + 0.001)
    best = min(votes, key=lambda c: (-votes[c], c))
    print("%s %.4f" % (best, votes[best] / sum(votes.values())))
