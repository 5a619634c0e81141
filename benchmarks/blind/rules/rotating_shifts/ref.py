import numpy as np

n, g = input().split()
n, g = int(n), float(g)
p = np.array(input().split(), dtype=int) - 1
w = np.array(input().split(), dtype=float)
A = np.eye(n)
A[np.arange(n), p] -= g
for v in np.linalg.solve(A, w):
    print("%.4f" % v)
