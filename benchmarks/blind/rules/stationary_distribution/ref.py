import numpy as np

n = int(input())
P = np.array([input().split() for _ in range(n)], dtype=float)
A = P.T - np.eye(n)
A[-1] = 1
b = np.zeros(n)
b[-1] = 1
print(" ".join("%.6f" % v for v in np.linalg.solve(A, b)))
