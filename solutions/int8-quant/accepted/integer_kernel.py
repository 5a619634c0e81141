"""Restores each product from the integer accumulator, as an int8 kernel does."""

import math
from operator import mul

n, m, d = map(int, input().split())
scale, zero = map(float, input().split())
x, w = ([list(map(float, input().split())) for _ in range(count)] for count in (n, m))
low = min(min(row) for row in w)
span = max(max(row) for row in w) - low
qw = [[round((v - low) / (span or 1) * 255) - 128 for v in row] for row in w]
errors = []
for row in x:
    centred = [round(min(max(v / scale, -128 - zero), 127 - zero)) for v in row]
    acc = [sum(map(mul, centred, q)) for q in qw]
    print(*acc)
    offset = (128 * span / 255 + low) * sum(centred)
    errors += [scale * (span / 255 * a + offset) - math.fsum(map(mul, row, v)) for a, v in zip(acc, w)]
print(f"{math.fsum(e * e for e in errors) / len(errors):.6f}")
