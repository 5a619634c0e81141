import numpy as np

n, m, d = input().split()
n, m, d = int(n), int(m), float(d)
a = np.zeros((n, n))
for _ in range(m):
    u, v = map(int, input().split())
    a[v - 1, u - 1] = 1
x = np.linalg.solve(np.eye(n) - d * a / np.maximum(a.sum(axis=0), 1), np.ones(n))
print(*(x / x.sum()))
