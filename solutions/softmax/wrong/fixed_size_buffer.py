"""Keeps a row's results in a buffer of 256 elements, and prints no more than that."""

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
                p = [0.0] * 256
                if i < length:
                    scores = [row[j] - (i - j) * slope for j in range(i + 1)]
                    top = max(scores)
                    weights = [math.exp(v - top) for v in scores]
                    total = sum(weights)
                    for j, w in enumerate(weights):
                        p[j] = w / total
                print(" ".join(f"{v:.4f}" for v in p[:size]))


main()
