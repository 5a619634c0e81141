"""Decimal arithmetic at 100 digits, from reading to printing."""

import sys
from decimal import ROUND_HALF_UP, Decimal, getcontext

getcontext().prec = 100
CENT = Decimal("0.01")
ZERO = Decimal(0)


def fmt(v):
    return format(v.quantize(CENT, ROUND_HALF_UP), "zf")


def main():
    tokens = sys.stdin.read().split()
    m, n, eps = int(tokens[0]), int(tokens[1]), Decimal(tokens[2])
    gamma = [Decimal(t) for t in tokens[3 : 3 + n]]
    beta = [Decimal(t) for t in tokens[3 + n : 3 + 2 * n]]
    at = 3 + 2 * n
    for _ in range(m):
        l, alpha = int(tokens[at]), Decimal(tokens[at + 1])
        h = [Decimal(tokens[k]) + alpha * Decimal(tokens[k + n]) for k in range(at + 2, at + 2 + l)]
        at += 2 + 2 * n
        energy = sum((v * v for v in h), ZERO)
        rms = (energy / max(l, 1) + eps).sqrt()
        y = [g * v / rms + b if rms else b for g, v, b in zip(gamma, h, beta)] + [ZERO] * (n - l)
        print(*map(fmt, y), "|", fmt(rms), "|", fmt(energy))


main()
