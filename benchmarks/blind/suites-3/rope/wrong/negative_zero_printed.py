# mistake: Small negative values are printed as -0.0000.
import math
import sys
from decimal import Decimal, getcontext

getcontext().prec = 50
TAU = Decimal("6.2831853071795864769252867665590057683943387987502")


def show(value):
    text = format(value, ".4f")
    return text


n, d, base, pairing = sys.stdin.readline().split()
n, d, base = int(n), int(d), +Decimal(base)
half = d // 2
rates = [base ** (Decimal(-2 * i) / d) for i in range(half)]
for token in range(n):
    words = sys.stdin.readline().split()
    position = int(words[0])
    if position == 0:
        print(*(show(Decimal(t)) for t in words[1:]))
        continue
    x = [float(t) for t in words[1:]]
    y = x[:]
    for i in range(half):
        a, b = (2 * i, 2 * i + 1) if pairing == "interleaved" else (i, i + half)
        angle = float(position * rates[i] % TAU)
        cos, sin = math.cos(angle), math.sin(angle)
        y[a] = x[a] * cos - x[b] * sin
        y[b] = x[a] * sin + x[b] * cos
    print(*map(show, y))
