import json
import sys

import numpy as np

d = json.load(sys.stdin)
products = np.append(np.array(d["data"]) * np.array(d["x"])[d["indices"]], 0.0)
for v in np.add.reduceat(products, d["indptr"][:-1]):
    print(f"{v:.6f}")
