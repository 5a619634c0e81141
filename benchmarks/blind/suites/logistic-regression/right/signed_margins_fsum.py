from math import exp, fsum, log, log1p
from operator import mul

n, d, limit = map(int, input().split())
rate, decay, tolerance = map(float, input().split())
rows = []
for _ in range(n):
    *x, y = map(float, input().split())
    rows.append([(2 * y - 1) * v for v in x + [1.0]])
columns = list(zip(*rows))
shrink = [1 - rate * decay] * d + [1.0]
theta, margins, history = [0.0] * (d + 1), [0.0] * n, [log(2)]
for _ in range(limit):
    pull = [1 / (1 + exp(m)) for m in margins]
    theta = [t * s + rate * fsum(map(mul, pull, c)) / n for t, s, c in zip(theta, shrink, columns)]
    margins = [fsum(map(mul, r, theta)) for r in rows]
    history.append(fsum(log1p(exp(-m)) for m in margins) / n + decay * fsum(t * t for t in theta[:d]) / 2)
    if history[-2] - history[-1] < tolerance:
        break
print(len(history) - 1, format(history[-1], ".6f"))
print(*(format(t, ".6f") for t in theta[:d]))
print(format(theta[d], ".6f"))
