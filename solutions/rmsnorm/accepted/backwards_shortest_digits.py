"""Sums from the last element to the first, and rounds the digits that repr gives."""

import sys
from decimal import ROUND_HALF_UP, Decimal, getcontext

getcontext().prec = 50


def fmt(v):
    text = str(Decimal(repr(v)).quantize(Decimal("0.01"), rounding=ROUND_HALF_UP))
    return "0.00" if text == "-0.00" else text


def read():
    return [float(t) for t in sys.stdin.readline().split()]


def main():
    m, n, eps = read()
    m, n = int(m), int(n)
    gamma, beta = read(), read()
    for _ in range(m):
        l, alpha, *values = read()
        energy, h = 0.0, {}
        for i in reversed(range(int(l))):
            h[i] = values[n + i] * alpha + values[i]
            energy += h[i] * h[i]
        rms = (eps + energy / l if l else eps) ** 0.5
        for i in range(n):
            y = gamma[i] / (rms or 1.0) * h[i] + beta[i] if i in h else 0.0
            sys.stdout.write(fmt(y) + " ")
        sys.stdout.write(f"| {fmt(rms)} | {fmt(energy)}\n")


main()
