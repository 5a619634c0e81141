import sys
from math import exp, fsum, tanh
from operator import mul


def logistic(z):
    e = exp(-abs(z))
    return (1.0 if z >= 0 else e) / (1.0 + e)


T, D, H = map(int, sys.stdin.readline().split())
rows = [list(map(float, line.split())) for line in sys.stdin]
bias = sum(rows[8 * H:8 * H + 4], [])
matrix = [w + u + [b] for w, u, b in zip(rows, rows[4 * H:], bias)]
h, c, *inputs = rows[8 * H + 4:]
result = []
for x in inputs[:T]:
    v = x + h + [1.0]
    z = [fsum(map(mul, row, v)) for row in matrix]
    c = [logistic(z[H + j]) * c[j] + logistic(z[j]) * tanh(z[2 * H + j]) for j in range(H)]
    h = [logistic(o) * tanh(a) for o, a in zip(z[3 * H:], c)]
    result.append(h)
for row in result + [c]:
    print(*("0.0000" if s == "-0.0000" else s for s in map("{:.4f}".format, row)))
