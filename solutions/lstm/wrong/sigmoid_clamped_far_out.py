"""Clamps the sigmoid's argument to ±20, which moves a gate by 2e-9."""

import math


def read(count):
    return [[float(t) for t in input().split()] for _ in range(count)]


def sigmoid(z):
    return 1 / (1 + math.exp(-max(-20, min(20, z))))


def dot(a, b):
    return sum(p * q for p, q in zip(a, b))


def show(values):
    print(" ".join(f"{v:.4f}" for v in values).replace("-0.0000", "0.0000"))


def main():
    T, _, H = map(int, input().split())
    W = [read(H) for _ in range(4)]
    U = [read(H) for _ in range(4)]
    b = read(4)
    h, c = read(2)
    for x in read(T):
        before = h[:]
        for j in range(H):
            i, f, g, o = (dot(W[k][j], x) + dot(U[k][j], before) + b[k][j] for k in range(4))
            c[j] = sigmoid(f) * c[j] + sigmoid(i) * math.tanh(g)
            h[j] = sigmoid(o) * math.tanh(c[j])
        show(h)
    show(c)


main()
