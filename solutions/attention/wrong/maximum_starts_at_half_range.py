"""Starts the maximum at -65504, the least half-precision number, and takes a sum of 0 for no keys."""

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
            peak = max(-65504, *(score[j] for j in seen))
            total = sum(math.exp(score[j] - peak) for j in seen) or 1
            p = {j: math.exp(score[j] - peak) / total for j in seen}
            for c in columns:
                output[i][c] = sum(p[j] * V[j][c] for j in seen)
    print(json.dumps({"output": [[round(v, 4) for v in row] for row in output]}))


main()
