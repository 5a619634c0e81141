import json
import sys

import numpy as np

d = json.load(sys.stdin)
A = np.zeros(d["shape"])
for i in range(len(A)):
    for k in range(d["indptr"][i], d["indptr"][i + 1]):
        A[i, d["indices"][k]] = d["data"][k]
for v in A @ np.array(d["x"]):
    print("%.6f" % v)
