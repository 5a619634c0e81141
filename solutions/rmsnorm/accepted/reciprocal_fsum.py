"""A correctly rounded sum, multiplication by reciprocals, and Decimal to round each float."""

import math
import sys
from decimal import ROUND_HALF_UP, Context, Decimal
from itertools import islice

WIDE = Context(prec=60, rounding=ROUND_HALF_UP)
CENT = Decimal("0.01")


def fmt(v):
    rounded = WIDE.quantize(Decimal(v), CENT)
    return f"{rounded:f}" if rounded else "0.00"


def main():
    numbers = map(float, sys.stdin.buffer.read().split())
    m, n, eps = int(next(numbers)), int(next(numbers)), next(numbers)
    gamma, beta = list(islice(numbers, n)), list(islice(numbers, n))
    out = []
    for _ in range(m):
        l, alpha = int(next(numbers)), next(numbers)
        x, r = list(islice(numbers, n)), list(islice(numbers, n))
        h = [a + alpha * b for a, b in zip(x[:l], r)]
        energy = math.fsum(v * v for v in h)
        rms = math.sqrt(energy * (1 / max(l, 1)) + eps)
        scale = 1 / rms if rms else 0.0
        cells = [fmt(v * scale * g + b) for v, g, b in zip(h, gamma, beta)] + ["0.00"] * (n - l)
        out.append(f"{' '.join(cells)} | {fmt(rms)} | {fmt(energy)}\n")
    sys.stdout.writelines(out)


main()
