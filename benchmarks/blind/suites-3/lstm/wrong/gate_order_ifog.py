# mistake: The gates are taken in the order i, f, o, g.
import math
import sys

tokens = iter(sys.stdin.read().split())
T, D, H = (int(next(tokens)) for _ in range(3))


def vector(size):
    return [float(next(tokens)) for _ in range(size)]


def sigmoid(z):
    return 1 / (1 + math.exp(-z))


def show(values):
    texts = [f"{v:.4f}" for v in values]
    print(*("0.0000" if t == "-0.0000" else t for t in texts))


W = [[vector(D) for _ in range(H)] for _ in range(4)]
U = [[vector(H) for _ in range(H)] for _ in range(4)]
b = [vector(H) for _ in range(4)]
h = vector(H)
c = vector(H)
for _ in range(T):
    x = vector(D)
    old = h[:]
    for j in range(H):
        i, f, o, g = (
            sum(p * q for p, q in zip(W[k][j], x)) + sum(p * q for p, q in zip(U[k][j], old)) + b[k][j]
            for k in range(4)
        )
        c[j] = sigmoid(f) * c[j] + sigmoid(i) * math.tanh(g)
        h[j] = sigmoid(o) * math.tanh(c[j])
    show(h)
show(c)
