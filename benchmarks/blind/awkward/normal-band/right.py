import math

mu, sigma, a, b = map(float, input().split())
u, v = ((t - mu) / (sigma * math.sqrt(2)) for t in (a, b))
if u + v < 0:
    u, v = -v, -u
print((math.erfc(u) - math.erfc(v)) / 2)
