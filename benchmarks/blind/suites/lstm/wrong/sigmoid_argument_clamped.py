# mistake: The sigmoid's argument is clamped to within 15.
import math


def read():
    return [float(s) for s in input().split()]


def sigmoid(z):
    return 1 / (1 + math.exp(-max(-15.0, min(15.0, z))))


def show(values):
    print(" ".join("%.4f" % v for v in values).replace("-0.0000", "0.0000"))


def gate(k, j):
    z = 0.0
    for w, v in zip(W[k][j], x):
        z += w * v
    for w, v in zip(U[k][j], h):
        z += w * v
    return z + b[k][j]


T, D, H = map(int, input().split())
W = [[read() for _ in range(H)] for _ in range(4)]
U = [[read() for _ in range(H)] for _ in range(4)]
b = [read() for _ in range(4)]
h = read()
c = read()
for _ in range(T):
    x = read()
    new = [0.0] * H
    for j in range(H):
        i, f, g, o = (gate(k, j) for k in range(4))
        c[j] = sigmoid(f) * c[j] + sigmoid(i) * math.tanh(g)
        new[j] = sigmoid(o) * math.tanh(c[j])
    h = new
    show(h)
show(c)
