# mistake: The scores are exponentiated without subtracting their maximum.
import json
import math
import sys

data = json.loads(sys.stdin.read())
heads, Q, K, V, mask = (data[key] for key in ("heads", "Q", "K", "V", "mask"))
width = len(Q[0])
d = width // heads
output = []
for i, q in enumerate(Q):
    row = [0.0] * width
    seen = [j for j in range(len(K)) if mask[i][j]]
    if seen:
        for h in range(heads):
            cols = range(h * d, h * d + d)
            scores = [sum(q[c] * K[j][c] for c in cols) / math.sqrt(d) for j in seen]
            weights = [math.exp(s) for s in scores]
            total = sum(weights)
            for c in cols:
                row[c] = sum(p * V[j][c] for p, j in zip(weights, seen)) / total
    output.append([round(v, 4) for v in row])
print(json.dumps({"output": output}))
