from bisect import bisect_left
from fractions import Fraction

n, q = map(int, input().split())
x, y, ts = (list(map(Fraction, input().split())) for _ in range(3))
slope = [(y[i + 1] - y[i]) / (x[i + 1] - x[i]) for i in range(n - 1)]
area = [0]
for i in range(n - 1):
    area.append(area[-1] + (x[i + 1] - x[i]) * (y[i] + y[i + 1]) / 2)
for t in ts:
    i = max(bisect_left(x, t) - 1, 0)
    h = t - x[i]
    print(f"{float(y[i] + slope[i] * h):.5f} {float(area[i] + y[i] * h + slope[i] * h * h / 2):.5f}")
