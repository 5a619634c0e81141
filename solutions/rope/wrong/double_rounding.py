"""Rounds to 8 decimals before it rounds to 4."""

import math


def fmt(v):
    return f"{round(v, 8):.4f}".replace("-0.0000", "0.0000")


def main():
    first = input().split()
    n, d, base, pairing = int(first[0]), int(first[1]), float(first[2]), first[3]
    for _ in range(n):
        position, *x = map(float, input().split())
        y = x[:]
        for i in range(d // 2):
            a, b = (2 * i, 2 * i + 1) if pairing == "interleaved" else (i, i + d // 2)
            angle = position * base ** (-2 * i / d)
            y[a] = x[a] * math.cos(angle) - x[b] * math.sin(angle)
            y[b] = x[a] * math.sin(angle) + x[b] * math.cos(angle)
        print(*map(fmt, y))


main()
