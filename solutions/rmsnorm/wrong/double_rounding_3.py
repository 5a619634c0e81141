"""Rounds to three decimals, then to two."""

import math


def fmt(v):
    cents = (math.floor(abs(v) * 1000 + 0.5) + 5) // 10
    sign = "-" if v < 0 and cents else ""
    return f"{sign}{cents // 100}.{cents % 100:02d}"


def main():
    first = input().split()
    m, n, eps = int(first[0]), int(first[1]), float(first[2])
    gamma = [float(t) for t in input().split()]
    beta = [float(t) for t in input().split()]
    for _ in range(m):
        row = [float(t) for t in input().split()]
        l, alpha = int(row[0]), row[1]
        x, r = row[2 : 2 + n], row[2 + n :]
        h = [x[i] + alpha * r[i] for i in range(n)]
        energy = sum(h[i] * h[i] for i in range(l))
        rms = math.sqrt(energy / max(l, 1) + eps)
        y = [0.0] * n
        for i in range(l):
            y[i] = gamma[i] * h[i] / rms + beta[i] if rms else beta[i]
        print(*map(fmt, y), "|", fmt(rms), "|", fmt(energy))


main()
