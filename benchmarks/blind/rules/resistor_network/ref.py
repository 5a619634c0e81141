import numpy as np

n, m = map(int, input().split())
L = np.zeros((n, n))
for _ in range(m):
    u, v, r = map(int, input().split())
    e = np.zeros(n)
    e[u - 1], e[v - 1] = 1, -1
    L += np.outer(e, e) / r
G = np.linalg.pinv(L, rcond=1e-10)
print("%.6f" % (G[0, 0] + G[-1, -1] - 2 * G[0, -1]))
