# mistake: The loop allows one step more than the limit.
import math
import sys
from operator import mul

words = sys.stdin.read().split()
n, d, limit = map(int, words[:3])
rate, decay, tolerance = map(float, words[3:6])
table = [[float(t) for t in words[6 + i * (d + 1):6 + (i + 1) * (d + 1)]] for i in range(n)]
X, y = [r[:d] for r in table], [r[d] for r in table]
columns = list(zip(*X))


def logits(w, b):
    return [sum(map(mul, x, w)) + b for x in X]


def loss_at(w, b):
    fit = sum(max(z, 0) + math.log1p(math.exp(-abs(z))) - t * z for z, t in zip(logits(w, b), y)) / n
    return fit + decay / 2 * sum(v * v for v in w)


def errors(w, b):
    return [0.5 + 0.5 * math.tanh(z / 2) - t for z, t in zip(logits(w, b), y)]


w, b = [0.0] * d, 0.0
loss = loss_at(w, b)
steps = 0
while steps <= limit:
    error = errors(w, b)
    w = [v - rate * (sum(map(mul, error, c)) / n + decay * v) for v, c in zip(w, columns)]
    b -= rate * sum(error) / n
    steps += 1
    before, loss = loss, loss_at(w, b)
    if before - loss < tolerance:
        break
print("%d %.6f" % (steps, loss))
print(*("%.6f" % v for v in w))
print("%.6f" % b)
