"""A layer object with a Kahan sum; prints with format, after moving exact ties away from zero."""

import math
import sys
from dataclasses import dataclass


def fmt(v):
    size = abs(v)
    fraction, whole = math.modf(size)
    # The only ties that a binary float can hold are the odd multiples of 1/8.
    tie = fraction in (0.125, 0.375, 0.625, 0.875)
    text = f"{whole:.0f}.{math.ceil(fraction * 100)}" if tie else f"{size:.2f}"
    return "-" + text if v < 0 and text != "0.00" else text


def kahan(terms):
    total = lost = 0.0
    for term in terms:
        term -= lost
        bigger = total + term
        lost = (bigger - total) - term
        total = bigger
    return total


@dataclass
class Layer:
    gamma: list
    beta: list
    eps: float

    def forward(self, l, alpha, x, r):
        h = [a + alpha * b for a, b in zip(x[:l], r[:l])]
        energy = kahan(v * v for v in h)
        rms = math.sqrt(energy / max(l, 1) + self.eps)
        y = [0.0] * len(x)
        y[:l] = [g * v / rms + b if rms else b for g, v, b in zip(self.gamma, h, self.beta)]
        return y, rms, energy


def main():
    stack = sys.stdin.read().split()[::-1]

    def take(count):
        return [float(stack.pop()) for _ in range(count)]

    m, n, eps = int(stack.pop()), int(stack.pop()), float(stack.pop())
    layer = Layer(take(n), take(n), eps)
    results = [layer.forward(int(stack.pop()), float(stack.pop()), take(n), take(n)) for _ in range(m)]
    print("\n".join(f"{' '.join(map(fmt, y))} | {fmt(rms)} | {fmt(energy)}" for y, rms, energy in results))


main()
