# mistake: The maximum is taken over hidden keys too, so all visible weights can underflow.
import json
import sys

import numpy as np

data = json.load(sys.stdin)
heads = data["heads"]
Q, K, V = (np.array(data[key], dtype=np.float64) for key in "QKV")
mask = np.array(data["mask"], dtype=bool)
n, width = Q.shape
d = width // heads
q, k, v = (a.reshape(len(a), heads, d).transpose(1, 0, 2) for a in (Q, K, V))
raw = q @ k.transpose(0, 2, 1) / d ** 0.5
scores = np.where(mask, raw, -np.inf)
peak = raw.max(axis=2, keepdims=True)
weights = np.exp(scores - np.where(np.isfinite(peak), peak, 0))
total = weights.sum(axis=2, keepdims=True)
p = weights / np.where(total > 0, total, 1)
out = (p @ v).transpose(1, 0, 2).reshape(n, width)
print(json.dumps({"output": [[round(x, 4) for x in row] for row in out.tolist()]}))
