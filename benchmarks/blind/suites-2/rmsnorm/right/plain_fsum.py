import math
import sys
from decimal import Decimal


def show(v):
    top, bottom = abs(v).as_integer_ratio()
    cents = (200 * top + bottom) // (2 * bottom)
    return "%s%d.%02d" % ("-" if v < 0 and cents else "", cents // 100, cents % 100)


words = sys.stdin.read().split()
m, n, eps = int(words[0]), int(words[1]), float(words[2])
gamma = [float(t) for t in words[3:3 + n]]
beta = [float(t) for t in words[3 + n:3 + 2 * n]]
for row in range(m):
    line = words[3 + 2 * n + row * (2 * n + 2):3 + 2 * n + (row + 1) * (2 * n + 2)]
    l, alpha = int(line[0]), float(line[1])
    x, r = line[2:2 + n], line[2 + n:]
    h = [float(a) + alpha * float(b) for a, b in zip(x, r)]
    energy = math.fsum(v * v for v in h[:l])
    rms = math.sqrt(energy / max(l, 1) + eps)
    if rms > 1e-140:
        unit = [v / rms for v in h[:l]]
    else:
        # The squares underflow in doubles.
        wide = [Decimal(a) + Decimal(line[1]) * Decimal(b) for a, b in zip(x[:l], r)]
        root = (sum((v * v for v in wide), Decimal(0)) / max(l, 1) + Decimal(words[2])).sqrt()
        unit = [float(v / root) if root else 0.0 for v in wide]
    y = [gamma[i] * unit[i] + beta[i] if i < l else 0.0 for i in range(n)]
    print(*map(show, y), "|", show(rms), "|", show(energy))
