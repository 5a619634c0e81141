import numpy as np

n = int(input())
v = np.array([input().split() for _ in range(n)], dtype=float)
a, b = v[:-1], v[1:]
angles = np.arctan2(np.linalg.norm(np.cross(a, b), axis=1), (a * b).sum(axis=1))
print("%.4f" % np.degrees(angles.sum()))
