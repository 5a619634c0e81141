import json
import sys

import numpy as np

rs = np.random.RandomState(int(sys.argv[1]))
rows, cols = int(rs.randint(2, 9)), int(rs.randint(4, 9))
mask = rs.rand(rows, cols) < 0.55
mask[rs.randint(rows), rs.randint(cols)] = True
print(json.dumps({
    "shape": [rows, cols],
    "indptr": [0] + mask.sum(axis=1).cumsum().tolist(),
    "indices": np.nonzero(mask)[1].tolist(),
    "data": rs.uniform(-10, 10, mask.sum()).round(2).tolist(),
    "x": rs.uniform(-10, 10, cols).round(3).tolist(),
}))
