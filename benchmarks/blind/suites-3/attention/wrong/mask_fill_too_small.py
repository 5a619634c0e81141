# mistake: Hidden scores are set to -10000, which visible scores can fall below.
import json
import sys

import numpy as np

obj = json.load(sys.stdin)
H = obj["heads"]
Q, K, V = (np.array(obj[name], dtype=np.float64) for name in "QKV")
mask = np.array(obj["mask"], dtype=bool)
n, width = Q.shape
d = width // H
q, k, v = (a.reshape(len(a), H, d).transpose(1, 0, 2) for a in (Q, K, V))
s = q @ k.transpose(0, 2, 1) / d ** 0.5
s = np.where(mask, s, -1e4)
e = np.exp(s - s.max(axis=2, keepdims=True))
p = e / e.sum(axis=2, keepdims=True)
out = (p @ v).transpose(1, 0, 2).reshape(n, width)
out[~mask.any(axis=1)] = 0
rows = ["[" + ", ".join("%.4f" % y for y in line) + "]" for line in out]
print('{"output": [' + ", ".join(rows) + "]}")
