# mistake: The weight range is divided into 256 steps instead of 255.
import sys
from decimal import Decimal, getcontext
from fractions import Fraction

getcontext().prec = 1000  # sums of products of the inputs stay exact
words = sys.stdin.read().split()
n, m, d = map(int, words[:3])
scale, zero = Fraction(words[3]), int(words[4])
table = [[Decimal(t) for t in words[5 + r * d:5 + (r + 1) * d]] for r in range(n + m)]
x, w = table[:n], table[n:]
low = Fraction(min(min(row) for row in w))
high = Fraction(max(max(row) for row in w))
step = (high - low) / 256


def quantise_x(v):
    q = round(Fraction(v) / scale) + zero
    return max(-128, min(127, q))


def quantise_w(v):
    if step == 0:
        return -128
    return round((Fraction(v) - low) / step) - 128


qx = [[quantise_x(v) - zero for v in row] for row in x]
qw = [[quantise_w(v) for v in row] for row in w]
total = Fraction(0)
for i in range(n):
    accs = []
    for j in range(m):
        acc = sum(a * b for a, b in zip(qx[i], qw[j]))
        restored = scale * (step * acc + (128 * step + low) * sum(qx[i]))
        exact = Fraction(sum(a * b for a, b in zip(x[i], w[j])))
        total += (restored - exact) ** 2
        accs.append(acc)
    print(*accs)
millionths = round(total / (n * m) * 10 ** 6)
print("%d.%06d" % divmod(millionths, 10 ** 6))
