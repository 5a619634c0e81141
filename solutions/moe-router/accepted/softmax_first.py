"""numpy: a softmax over all experts, a stable sort of the probabilities, then renormalising."""

import numpy as np

n, E, k = map(int, input().split())
logit = np.array([input().split() for _ in range(n)], float)
p = np.exp(logit - logit.max(axis=1, keepdims=True))
p /= p.sum(axis=1, keepdims=True)
experts = np.argsort(-p, axis=1, kind="stable")[:, :k]
gates = np.take_along_axis(p, experts, axis=1)
gates /= gates.sum(axis=1, keepdims=True)
for chosen, row in zip(experts.tolist(), gates.tolist()):
    print(*chosen, "|", *(f"{g:.4f}" for g in row))
print(*np.bincount(experts.ravel(), minlength=E))
