import sys

import numpy as np

M = np.loadtxt(sys.stdin)
R, v = M[:3], M[3]
axis = np.linalg.svd(R - np.eye(3))[2][-1]
angle = np.abs(np.angle(np.linalg.eigvals(R))).max()
print("%.5f %.5f" % (np.degrees(angle), np.linalg.norm(np.cross(axis, v))))
