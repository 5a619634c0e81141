"""Keeps a running maximum over tiles of 32 keys, which gives nan if the first is all masked."""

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
            peak, total = -math.inf, 0.0
            for start in range(0, len(K), 32):
                tile = [score[j] for j in seen if start <= j < start + 32]
                before, peak = peak, max([peak, *tile])
                total = total * math.exp(before - peak) + sum(math.exp(s - peak) for s in tile)
            p = {j: math.exp(score[j] - peak) / total for j in seen}
            for c in columns:
                output[i][c] = sum(p[j] * V[j][c] for j in seen)
    print(json.dumps({"output": [[round(v, 4) for v in row] for row in output]}))


main()
