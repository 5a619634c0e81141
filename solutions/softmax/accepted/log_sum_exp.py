"""Subtracts the log of the normaliser, so nothing is divided."""

import math
import sys
from itertools import product


def log_sum_exp(values):
    top = max(values)
    return top + math.log(math.fsum(math.exp(v - top) for v in values))


def main():
    tokens = sys.stdin.read().split()
    batches, heads, size = map(int, tokens[:3])
    lengths = list(map(int, tokens[3 : 3 + batches]))
    template = " ".join(["%.4f"] * size) + "\n"
    for line, (length, s, i) in enumerate(product(lengths, range(heads), range(size))):
        start = 3 + batches + line * size
        p = []
        if i < length:
            scores = [float(tokens[start + j]) + (j - i) * (s + 1) for j in range(i + 1)]
            shift = log_sum_exp(scores)
            p = [math.exp(v - shift) for v in scores]
        sys.stdout.write(template % (*p, *[0.0] * (size - len(p))))


main()
