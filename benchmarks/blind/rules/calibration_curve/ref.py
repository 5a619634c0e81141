import numpy as np

input()
x, y, ts = (np.array(input().split(), dtype=float) for _ in range(3))
for t in ts:
    grid = np.append(x[x < t], t)
    v = np.interp(grid, x, y)
    print("%.5f %.5f" % (v[-1], np.sum(np.diff(grid) * (v[1:] + v[:-1]) / 2)))
