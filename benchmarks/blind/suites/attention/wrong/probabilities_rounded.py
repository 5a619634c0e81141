# mistake: The probabilities are rounded to six decimals before they weigh the values.
import json
import sys
import numpy as np

data = json.loads(sys.stdin.read())
heads = data["heads"]
Q, K, V = (np.array(data[key], float) for key in "QKV")
mask = np.array(data["mask"], bool)
n, width = Q.shape
d = width // heads
q, k, v = (a.reshape(len(a), heads, d).transpose(1, 0, 2) for a in (Q, K, V))
scores = q @ k.transpose(0, 2, 1) * d ** -0.5
scores = np.where(mask, scores, -np.inf)
top = scores.max(-1, keepdims=True)
e = np.exp(scores - np.where(np.isfinite(top), top, 0))
total = e.sum(-1, keepdims=True)
p = e / np.where(total > 0, total, 1)
out = (p.round(6) @ v).transpose(1, 0, 2).reshape(n, width)
print(json.dumps({"output": [[round(x, 4) for x in row] for row in out.tolist()]}))
