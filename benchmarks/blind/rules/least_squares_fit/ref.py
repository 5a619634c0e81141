import numpy as np

m, n = map(int, input().split())
M = np.array([input().split() for _ in range(m)], dtype=float)
c = np.linalg.lstsq(M[:, :n], M[:, n], rcond=None)[0]
print(" ".join("%.6f" % v for v in c))
