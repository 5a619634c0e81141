"""Takes the cosine of an angle below 1e-4 for 1."""

import math


def fmt(v):
    return f"{v:.4f}".replace("-0.0000", "0.0000")


def main():
    first = input().split()
    n, d, base, pairing = int(first[0]), int(first[1]), float(first[2]), first[3]
    for _ in range(n):
        position, *x = map(float, input().split())
        y = x[:]
        for i in range(d // 2):
            a, b = (2 * i, 2 * i + 1) if pairing == "interleaved" else (i, i + d // 2)
            angle = position * base ** (-2 * i / d)
            cosine = 1 if angle < 1e-4 else math.cos(angle)
            y[a] = x[a] * cosine - x[b] * math.sin(angle)
            y[b] = x[a] * math.sin(angle) + x[b] * cosine
        print(*map(fmt, y))


main()
