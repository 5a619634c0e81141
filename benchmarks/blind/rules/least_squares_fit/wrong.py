import numpy as np

m, n = map(int, input().split())
M = np.array([input().split() for _ in range(m)], dtype=float)
for k in range(n):
    v = M[k:, k].copy()
    v[0] += np.sign(v[0]) * np.linalg.norm(v)
    v /= np.linalg.norm(v)
    M[k:] -= 2 * np.outer(v, v @ M[k:])
c = np.zeros(n)
for k in reversed(range(n)):
    c[k] = (M[k, n] - M[k, k + 1:n] @ c[k + 1:]) / M[k, k]
print(*(f"{v:.6f}" for v in c))
