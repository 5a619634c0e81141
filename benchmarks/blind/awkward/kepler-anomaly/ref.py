import math

e, m = map(float, input().split())
x = m
for _ in range(2000):
    x = m + e * math.sin(x)
print(x)
