"""Masks by a score of -10000, which real scores can go below."""

import json
import math
import sys


def main():
    data = json.load(sys.stdin)
    Q, K, V, mask, heads = (data[key] for key in ("Q", "K", "V", "mask", "heads"))
    width = len(Q[0])
    d = width // heads
    output = [[0.0] * width for _ in Q]
    for i, q in enumerate(Q):
        seen = [j for j in range(len(K)) if mask[i][j]]
        if not seen:
            continue
        for h in range(heads):
            columns = range(h * d, h * d + d)
            score = [sum(q[c] * k[c] for c in columns) / math.sqrt(d) for k in K]
            score = [s if j in seen else -10000 for j, s in enumerate(score)]
            peak = max(score)
            total = sum(math.exp(score[j] - peak) for j in range(len(K)))
            p = {j: math.exp(score[j] - peak) / total for j in range(len(K))}
            for c in columns:
                output[i][c] = sum(p[j] * V[j][c] for j in p)
    print(json.dumps({"output": [[round(v, 4) for v in row] for row in output]}))


main()
