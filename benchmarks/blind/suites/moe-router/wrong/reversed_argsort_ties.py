# mistake: An ascending sort is reversed, so the higher index of equal logits comes first.
import sys
import numpy as np

words = sys.stdin.read().split()
n, E, k = map(int, words[:3])
logits = np.array([float(s) for s in words[3:]]).reshape(n, E)
chosen = np.argsort(logits, axis=1, kind="stable")[:, ::-1][:, :k]
p = np.exp(logits - logits.max(1, keepdims=True))
p /= p.sum(1, keepdims=True)
gates = np.take_along_axis(p, chosen, 1)
gates /= gates.sum(1, keepdims=True)
for experts, row in zip(chosen, gates):
    print(*experts, "|", *(f"{g:.4f}" for g in row))
print(*np.bincount(chosen.ravel(), minlength=E))
