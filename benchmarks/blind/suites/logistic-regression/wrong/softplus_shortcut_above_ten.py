# mistake: Beyond a magnitude of 10 the logarithmic part of the loss is dropped.
import math

n, d, limit = map(int, input().split())
rate, decay, tolerance = map(float, input().split())
rows = [list(map(float, input().split())) for _ in range(n)]
x, y = [r[:d] for r in rows], [r[d] for r in rows]


def evaluate(w, b):
    z = [sum(u * v for u, v in zip(row, w)) + b for row in x]
    total = 0.0
    for t, label in zip(z, y):
        total += max(t, 0.0) + (math.log1p(math.exp(-abs(t))) if abs(t) < 10 else 0.0) - label * t
    return z, total / n + decay / 2 * sum(v * v for v in w)


w, b = [0.0] * d, 0.0
z, loss = evaluate(w, b)
steps = 0
while steps < limit:
    error = [1 / (1 + math.exp(-t)) - label for t, label in zip(z, y)]
    for j in range(d):
        w[j] -= rate * (sum(e * row[j] for e, row in zip(error, x)) / n + decay * w[j])
    b -= rate * sum(error) / n
    steps += 1
    before = loss
    z, loss = evaluate(w, b)
    if before - loss < tolerance:
        break
print(steps, "%.6f" % loss)
print(" ".join("%.6f" % v for v in w))
print("%.6f" % b)
