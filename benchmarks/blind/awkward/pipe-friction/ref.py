import math

re, k = map(float, input().split())
f = 0.02
for _ in range(100):
    f = (-2 * math.log10(k / 3.7 + 2.51 / (re * math.sqrt(f)))) ** -2
print(f)
