import sys
from fractions import Fraction
from math import fsum
from operator import mul

tok = sys.stdin.read().split()
n, m, d = map(int, tok[:3])
scale, zero = Fraction(tok[3]), int(tok[4])
values = [Fraction(t) for t in tok[5:]]
x, w = values[:n * d], values[n * d:]
low = min(w)
step = (max(w) - low) / 255
qx = [min(max(round(v / scale) + zero, -128), 127) - zero for v in x]
qw = [(round((v - low) / step) if step else 0) - 128 for v in w]


def rows(flat, kind):
    return [list(map(kind, flat[k:k + d])) for k in range(0, len(flat), d)]


levels = rows(qw, int)
for a in rows(qx, int):
    print(*(sum(map(mul, a, b)) for b in levels))
left = [a + b for a, b in zip(rows([q * scale for q in qx], float), rows([-v for v in x], float))]
right = [a + b for a, b in zip(rows([(q + 128) * step + low for q in qw], float), rows(w, float))]
print("%.6f" % (fsum(fsum(map(mul, a, b)) ** 2 for a in left for b in right) / (n * m)))
