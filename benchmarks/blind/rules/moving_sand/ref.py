import numpy as np

input()
x, a, b = (np.array(input().split(), dtype=float) for _ in range(3))
print("%.6f" % (np.abs(np.cumsum(a - b))[:-1] @ np.diff(x) / a.sum()))
