"""One pass finds the maximum and the sum together, rescaling the sum as the maximum grows."""

import math
import sys


def normaliser(scores):
    top, total = -math.inf, 0.0
    for v in scores:
        if v > top:
            top, total = v, total * math.exp(top - v) + 1.0
        else:
            total += math.exp(v - top)
    return top, total


def main():
    numbers = (float(t) for line in sys.stdin for t in line.split())
    batches, heads, size = (int(next(numbers)) for _ in range(3))
    for length in [int(next(numbers)) for _ in range(batches)]:
        for s in range(heads):
            for i in range(size):
                scores = []
                for j in range(size):
                    v = next(numbers)
                    if j <= i < length:
                        scores.append(v - (i - j) * (s + 1))
                top, total = normaliser(scores)
                cells = [f"{math.exp(v - top) / total:.4f}" for v in scores]
                print(" ".join(cells + ["0.0000"] * (size - len(cells))))


main()
