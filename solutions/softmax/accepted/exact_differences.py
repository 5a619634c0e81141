"""Takes the penalty and the maximum off in Decimal, and uses floats only from exp onwards."""

import math
import sys
from decimal import Decimal, getcontext

getcontext().prec = 60


def visible_cells(tokens, slope):
    scores = [Decimal(t) - distance * slope for distance, t in enumerate(reversed(tokens))]
    top = max(scores)
    weights = [math.exp(v - top) for v in reversed(scores)]
    total = math.fsum(weights)
    return [f"{w / total:.4f}" for w in weights]


def main():
    read = sys.stdin.readline
    _, heads, size = map(int, read().split())
    for length in map(int, read().split()):
        for s in range(heads):
            for count in range(1, size + 1):
                tokens = read().split()
                cells = visible_cells(tokens[:count], s + 1) if count <= length else []
                sys.stdout.write(" ".join(cells + ["0.0000"] * (size - len(cells))) + "\n")


main()
