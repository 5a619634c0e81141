import numpy as np

n, d, c, percent = [int(s) for s in input().split()]
X = np.array([input().split() for _ in range(n)]).astype(np.float64)
W = np.array([input().split() for _ in range(d)]).astype(np.float64)
score = np.abs(W).sum(axis=1) * np.sqrt((X ** 2).sum(axis=0))
k = min(d - 1, round(d * percent / 100))
if percent > 0:
    k = max(k, 1)
drop = sorted(sorted(range(d), key=lambda j: (score[j], j))[:k])
print(" ".join(map(str, drop)) if drop else "none")
keep = np.ones(d, dtype=bool)
keep[drop] = False
logits = X[:, keep].dot(W[keep])
for row in logits:
    p = np.exp(row - np.max(row))
    p = p / np.sum(p)
    print(int(np.argmax(p)), ("%.4f" % p.max()).rstrip("0").rstrip("."))
