"""Builds tanh from a sigmoid that never overflows, and rounds halves away from zero."""

import math
import sys


def sigmoid(z):
    small = math.exp(-abs(z))
    return (1 if z >= 0 else small) / (1 + small)


def tanh(z):
    return 2 * sigmoid(2 * z) - 1


def fmt(v):
    steps = math.floor(abs(v) * 10000 + 0.5)
    return f"{'-' if v < 0 and steps else ''}{steps // 10000}.{steps % 10000:04}"


def take(count):
    return [float(next(tokens)) for _ in range(count)]


tokens = iter(sys.stdin.read().split())
T, D, H = map(int, take(3))
W, U = ([take(width) for _ in range(4 * H)] for width in (D, H))
b, h, c = take(4 * H), take(H), take(H)
for _ in range(T):
    both = take(D) + h
    z = [math.fsum([bias, *(p * q for p, q in zip(w + u, both))]) for w, u, bias in zip(W, U, b)]
    c = [sigmoid(z[j]) * tanh(z[2 * H + j]) + sigmoid(z[H + j]) * c[j] for j in range(H)]
    h = [sigmoid(z[3 * H + j]) * tanh(c[j]) for j in range(H)]
    print(*map(fmt, h))
print(*map(fmt, c))
