# mistake: A query that sees no key attends to all keys instead of giving zeros.
import json
import math
import sys

data = json.load(sys.stdin)
Q, K, V, mask, heads = (data[key] for key in ("Q", "K", "V", "mask", "heads"))
width = len(Q[0])
d = width // heads
output = [[0.0] * width for _ in Q]
for i, q in enumerate(Q):
    seen = [j for j in range(len(K)) if mask[i][j]]
    if not seen:
        seen = list(range(len(K)))
    for h in range(heads):
        cols = range(h * d, h * d + d)
        scores = [sum(q[c] * K[j][c] for c in cols) / math.sqrt(d) for j in seen]
        top = max(scores)
        weights = [math.exp(s - top) for s in scores]
        total = sum(weights)
        p = [w / total for w in weights]
        for c in cols:
            output[i][c] = round(sum(w * V[j][c] for w, j in zip(p, seen)), 4)
print(json.dumps({"output": output}))
