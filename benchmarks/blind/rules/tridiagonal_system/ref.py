import numpy as np

n = int(input())
a, b, c, d = np.array([input().split() for _ in range(n)], dtype=float).T
for v in np.linalg.solve(np.diag(b) + np.diag(a[1:], -1) + np.diag(c[:-1], 1), d):
    print("%.6f" % v)
