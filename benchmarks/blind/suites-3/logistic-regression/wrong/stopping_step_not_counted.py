# mistake: The step that triggers the stop is not counted.
import math
import sys

n, d, limit = map(int, sys.stdin.readline().split())
rate, decay, tolerance = map(float, sys.stdin.readline().split())
rows = [list(map(float, sys.stdin.readline().split())) for _ in range(n)]
xs = [row[:d] for row in rows]
ys = [row[d] for row in rows]


def logits(w, b):
    return [math.fsum(a * c for a, c in zip(x, w)) + b for x in xs]


def loss_of(zs, w):
    terms = [max(z, 0) + math.log1p(math.exp(-abs(z))) - y * z for z, y in zip(zs, ys)]
    return math.fsum(terms) / n + decay / 2 * sum(v * v for v in w)


def sigmoid(z):
    return 0.5 + 0.5 * math.tanh(z / 2)


w, b = [0.0] * d, 0.0
zs = logits(w, b)
loss = loss_of(zs, w)
steps = 0
while steps < limit:
    errors = [sigmoid(z) - y for z, y in zip(zs, ys)]
    grad = [math.fsum(e * x[j] for e, x in zip(errors, xs)) / n for j in range(d)]
    w = [v - rate * (g + decay * v) for v, g in zip(w, grad)]
    b -= rate * math.fsum(errors) / n
    zs = logits(w, b)
    before, loss = loss, loss_of(zs, w)
    if before - loss < tolerance:
        break
    steps += 1
print(f"{steps} {loss:.6f}")
print(*(f"{v:.6f}" for v in w))
print(f"{b:.6f}")
