"""Recovers the head from the matrix's number modulo B instead of modulo H."""

import math


def main():
    batches, heads, size = map(int, input().split())
    lengths = [int(t) for t in input().split()]
    for b in range(batches):
        length = lengths[b]
        for s in range(heads):
            slope = (b * heads + s) % batches + 1
            for i in range(size):
                row = [float(t) for t in input().split()]
                p = [0.0] * size
                if i < length:
                    scores = [row[j] - (i - j) * slope for j in range(i + 1)]
                    top = max(scores)
                    weights = [math.exp(v - top) for v in scores]
                    total = sum(weights)
                    p[: len(weights)] = [w / total for w in weights]
                print(" ".join(f"{v:.4f}" for v in p))


main()
