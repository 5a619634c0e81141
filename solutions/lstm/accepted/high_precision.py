"""Decimals of 40 digits throughout."""

from decimal import Decimal, getcontext
from operator import mul

getcontext().prec = 40


def read(count):
    return [list(map(Decimal, input().split())) for _ in range(count)]


def tanh(z):
    grown = (2 * z).exp()
    return (grown - 1) / (grown + 1)


T, D, H = map(int, input().split())
W, U, b = read(4 * H), read(4 * H), [v for row in read(4) for v in row]
h, c = read(2)
for x in read(T):
    z = [sum(map(mul, w, x)) + sum(map(mul, u, h)) + bias for w, u, bias in zip(W, U, b)]
    divisor = [1 + (-v).exp() for v in z]
    c = [c[j] / divisor[H + j] + tanh(z[2 * H + j]) / divisor[j] for j in range(H)]
    h = [tanh(c[j]) / divisor[3 * H + j] for j in range(H)]
    print(*(f"{v:z.4f}" for v in h))
print(*(f"{v:z.4f}" for v in c))
