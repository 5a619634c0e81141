"""One pass over the keys under a running maximum, as in flash attention, printed by hand."""

import json
import math
import sys

data = json.load(sys.stdin)
width = len(data["Q"][0])
d = width // data["heads"]
scale = 1 / math.sqrt(d)
rows = []
for q, sees in zip(data["Q"], data["mask"]):
    row = []
    for start in range(0, width, d):
        head = slice(start, start + d)
        peak, total, mixed = -math.inf, 0.0, [0.0] * d
        for k, v, seen in zip(data["K"], data["V"], sees):
            if seen:
                score = math.fsum(a * b for a, b in zip(q[head], k[head])) * scale
                higher = max(peak, score)
                shrink, weight = math.exp(peak - higher), math.exp(score - higher)
                mixed = [old * shrink + weight * new for old, new in zip(mixed, v[head])]
                peak, total = higher, total * shrink + weight
        row += [value / (total or 1) for value in mixed]
    rows.append("[" + ",".join(f"{value:.4f}" for value in row) + "]")
print('{"output":[' + ",".join(rows) + "]}")
