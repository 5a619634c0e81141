import sys
from math import fsum, tanh
from operator import mul

lines = [[float(t) for t in line.split()] for line in sys.stdin if line.strip()]
T, D, H = map(int, lines[0])
bias = sum(lines[1 + 8 * H:5 + 8 * H], [])
joined = [lines[1 + r] + lines[1 + 4 * H + r] + [bias[r]] for r in range(4 * H)]
h, c = lines[5 + 8 * H:7 + 8 * H]


def gate(z):
    return (1 + tanh(z / 2)) / 2


def show(values):
    print(*("%.4f" % (round(v, 4) + 0.0) for v in values))


for x in lines[7 + 8 * H:]:
    v = x + h + [1.0]
    z = [fsum(map(mul, row, v)) for row in joined]
    c = [gate(z[H + j]) * c[j] + gate(z[j]) * tanh(z[2 * H + j]) for j in range(H)]
    h = [gate(z[3 * H + j]) * tanh(c[j]) for j in range(H)]
    show(h)
show(c)
