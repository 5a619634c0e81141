"""Exact fractions, with the long sums done in integers."""

from fractions import Fraction
from math import lcm
from operator import mul


def read(count):
    """Return rows of integers, and the unit that they count."""
    rows = [[Fraction(t) for t in input().split()] for _ in range(count)]
    common = lcm(*(v.denominator for row in rows for v in row))
    return [[int(v * common) for v in row] for row in rows], Fraction(1, common)


n, m, d = map(int, input().split())
scale, zero = map(Fraction, input().split())
(x, x_unit), (w, w_unit) = read(n), read(m)
low = min(map(min, w))
step = Fraction(max(map(max, w)) - low, 255)
qw = [[round((v - low) / (step or 1)) - 128 for v in row] for row in w]
squares = 0
for row in x:
    centred = [int(max(-128 - zero, min(127 - zero, round(v * x_unit / scale)))) for v in row]
    acc = [sum(map(mul, centred, q)) for q in qw]
    print(*acc)
    offset = (128 * step + low) * sum(centred)
    squares += sum(
        (scale * (step * a + offset) - x_unit * sum(map(mul, row, v))) ** 2 for a, v in zip(acc, w)
    )
millionths = round(squares * w_unit**2 / (n * m) * 10**6)
print(f"{millionths // 10**6}.{millionths % 10**6:06}")
