import math

re, k = map(float, input().split())
lo, hi = 1.0, 30.0
for _ in range(80):
    x = (lo + hi) / 2
    if x + 2 * math.log10(k / 3.7 + 2.51 * x / re) < 0:
        lo = x
    else:
        hi = x
print(f"{1 / lo ** 2:.10e}")
