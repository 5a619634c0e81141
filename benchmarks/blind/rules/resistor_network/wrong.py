import numpy as np

n, m = map(int, input().split())
u, v, r = np.array([input().split() for _ in range(m)], dtype=int).T
C = np.zeros((n, n))
C[u - 1, v - 1] += 1 / r
C = C + C.T
L = np.diag(C.sum(axis=1)) - C
print(f"{np.linalg.inv(L[:-1, :-1])[0, 0]:.6f}")
