"""Adds j * slope in place of the penalty, multiplies by a reciprocal, and rounds ties up."""

import sys
from math import exp


def fmt(p):
    whole, rest = divmod(int(p * 10000 + 0.5), 10000)
    return f"{whole}.{rest:04d}"


def main():
    lines = (line.split() for line in sys.stdin.buffer if line.strip())
    _, heads, size = map(int, next(lines))
    out = []
    for length in map(int, next(lines)):
        for slope in range(1, heads + 1):
            for i in range(size):
                row = next(lines)
                cells = []
                if i < length:
                    biased = [float(t) + j * slope for j, t in enumerate(row[: i + 1])]
                    top = max(biased)
                    weights = [exp(v - top) for v in biased]
                    scale = 1 / sum(reversed(weights))
                    cells = [fmt(w * scale) for w in weights]
                out.append(" ".join(cells + ["0.0000"] * (size - len(cells))))
    print("\n".join(out))


main()
