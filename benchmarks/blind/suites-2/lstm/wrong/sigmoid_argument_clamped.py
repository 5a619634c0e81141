# mistake: The argument of the sigmoid is clamped to the range -10 .. 10.
import math
import sys
from operator import mul

words = iter(sys.stdin.read().split())
T, D, H = (int(next(words)) for _ in range(3))


def take(count):
    return [float(next(words)) for _ in range(count)]


def sigmoid(z):
    return 1 / (1 + math.exp(-max(-10.0, min(10.0, z))))


def show(values):
    print(" ".join("%.4f" % v for v in values).replace("-0.0000", "0.0000"))


W = [take(D) for _ in range(4 * H)]
U = [take(H) for _ in range(4 * H)]
b = take(4 * H)
h = take(H)
c = take(H)
for _ in range(T):
    x = take(D)
    old = h[:]
    for j in range(H):
        i, f, g, o = (sum(map(mul, W[r], x)) + sum(map(mul, U[r], old)) + b[r] for r in range(j, 4 * H, H))
        c[j] = sigmoid(f) * c[j] + sigmoid(i) * math.tanh(g)
        h[j] = sigmoid(o) * math.tanh(c[j])
    show(h)
show(c)
