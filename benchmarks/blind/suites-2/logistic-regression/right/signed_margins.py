import sys
from math import exp, fsum, log1p
from operator import mul

words = iter(sys.stdin.read().split())
n, d, limit = (int(next(words)) for _ in range(3))
rate, decay, tolerance = (float(next(words)) for _ in range(3))
signed = []
for _ in range(n):
    x = [float(next(words)) for _ in range(d)] + [1.0]
    sign = 2 * float(next(words)) - 1
    signed.append([sign * v for v in x])
columns = list(zip(*signed))
shrink = [1 - rate * decay] * d + [1.0]


def state(theta):
    odds = [exp(-fsum(map(mul, s, theta))) for s in signed]
    return fsum(map(log1p, odds)) / n + decay * fsum(v * v for v in theta[:d]) / 2, odds


theta = [0.0] * (d + 1)
loss, odds = state(theta)
for steps in range(1, limit + 1):
    miss = [o / (1 + o) for o in odds]
    theta = [s * v + rate / n * fsum(map(mul, miss, c)) for s, v, c in zip(shrink, theta, columns)]
    before = loss
    loss, odds = state(theta)
    if before - loss < tolerance:
        break
print(f"{steps} {loss:.6f}")
print(*(f"{v:.6f}" for v in theta[:d]))
print(f"{theta[d]:.6f}")
