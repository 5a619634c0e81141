"""Head by head, on the visible keys alone, with the weights from a log-softmax."""

import json
import sys

import numpy as np

data = json.load(sys.stdin)
parts = [np.hsplit(np.array(data[key], float), data["heads"]) for key in "QKV"]
heads = []
for q, k, v in zip(*parts):
    out = np.zeros_like(q)
    for i, seen in enumerate(np.array(data["mask"], bool)):
        if seen.any():
            score = k[seen] @ q[i] / np.sqrt(q.shape[1])
            normaliser = score.max() + np.log(np.exp(score - score.max()).sum())
            out[i] = np.exp(score - normaliser) @ v[seen]
    heads.append(out)
print(json.dumps({"output": [[round(v, 4) for v in row] for row in np.hstack(heads).tolist()]}))
