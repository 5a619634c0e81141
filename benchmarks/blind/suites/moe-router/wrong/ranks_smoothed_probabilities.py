# mistake: Experts are ranked by probabilities floored at 1e-12, so unlikely ones tie.
import sys
import numpy as np

words = sys.stdin.read().split()
n, E, k = map(int, words[:3])
logits = np.array([float(s) for s in words[3:]]).reshape(n, E)
p = np.exp(logits - logits.max(1, keepdims=True))
p /= p.sum(1, keepdims=True)
chosen = np.argsort(-np.maximum(p, 1e-12), axis=1, kind="stable")[:, :k]
gates = np.take_along_axis(p, chosen, 1)
gates /= gates.sum(1, keepdims=True)
for experts, row in zip(chosen, gates):
    print(*experts, "|", *(f"{g:.4f}" for g in row))
print(*np.bincount(chosen.ravel(), minlength=E))
