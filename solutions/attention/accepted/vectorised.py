"""numpy, with -1e9 added as the mask and the queries scaled first."""

import json
import sys

import numpy as np

data = json.load(sys.stdin)
mask = np.array(data["mask"])
q, k, v = (np.array(data[key], float).reshape(len(data[key]), data["heads"], -1) for key in "QKV")
score = np.einsum("ihc,jhc->hij", q * q.shape[2] ** -0.5, k) + (1 - mask) * -1e9
p = np.exp(score - score.max(axis=2, keepdims=True))
p /= p.sum(axis=2, keepdims=True)
output = np.einsum("hij,jhc->ihc", p, v).reshape(len(q), -1) * mask.any(axis=1, keepdims=True)
print(json.dumps({"output": output.round(4).tolist()}, indent=1))
