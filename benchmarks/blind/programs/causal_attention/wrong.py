import json
import sys

import numpy as np

cfg = json.loads(sys.stdin.read())
x = np.asarray(cfg["x"])
n, d = x.shape
h = cfg["heads"]
q, k, v = ((x @ np.asarray(cfg[name])).reshape(n, h, -1).transpose(1, 0, 2) for name in ("wq", "wk", "wv"))
scores = np.einsum("hid,hjd->hij", q, k) / np.sqrt(d)
scores = np.where(np.tril(np.ones((n, n), dtype=bool)), scores, -np.inf)
weights = np.exp(scores - scores.max(-1, keepdims=True))
weights /= weights.sum(-1, keepdims=True)
out = x + np.concatenate(list(weights @ v), axis=1)
print(json.dumps((np.round(out, 3) + 0.0).tolist()))
