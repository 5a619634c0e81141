"""Drops columns with a penalty over 2,048, trusting it to have made them negligible."""

import math


def main():
    batches, heads, size = map(int, input().split())
    lengths = [int(t) for t in input().split()]
    for b in range(batches):
        length = lengths[b]
        for s in range(heads):
            slope = s + 1
            for i in range(size):
                row = [float(t) for t in input().split()]
                p = [0.0] * size
                if i < length:
                    scores = [
                        row[j] - (i - j) * slope if (i - j) * slope <= 2048 else -math.inf
                        for j in range(i + 1)
                    ]
                    top = max(scores)
                    weights = [math.exp(v - top) for v in scores]
                    total = sum(weights)
                    p[: len(weights)] = [w / total for w in weights]
                print(" ".join(f"{v:.4f}" for v in p))


main()
