import sys

import numpy as np

words = sys.stdin.read().split()
n, E, k = map(int, words[:3])
logits = np.array([float(t) for t in words[3:]], dtype=np.float64).reshape(n, E)
chosen = np.argsort(-logits, axis=1, kind="stable")[:, :k]
top = np.take_along_axis(logits, chosen, axis=1)
weights = np.exp(top - top.max(axis=1, keepdims=True))
gates = weights / weights.sum(axis=1, keepdims=True)
for experts, row in zip(chosen.tolist(), gates.tolist()):
    print(*experts, "|", *("%.4f" % g for g in row))
print(*np.bincount(chosen.ravel(), minlength=E).tolist())
