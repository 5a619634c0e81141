import sys
from decimal import Decimal, getcontext
from fractions import Fraction
from operator import mul

getcontext().prec = 50
words = sys.stdin.read().split()
n, m, d = map(int, words[:3])
scale, zero = Fraction(words[3]), int(words[4])
x = [Fraction(t) for t in words[5:5 + n * d]]
w = [Fraction(t) for t in words[5 + n * d:]]
low = min(w)
step = (max(w) - low) / 255
centred = [max(-128, min(127, round(v / scale) + zero)) - zero for v in x]
qw = [round((v - low) / step) - 128 if step else -128 for v in w]


def wide(v):
    return Decimal(v.numerator * 10 ** 40 // v.denominator).scaleb(-40)


def cut(flat):
    return [flat[a:a + d] for a in range(0, len(flat), d)]


xs, ws = (cut([+Decimal(t) for t in part]) for part in (words[5:5 + n * d], words[5 + n * d:]))
unit, offset = wide(scale * step), wide(scale * (low + 128 * step))
weights = list(zip(cut(qw), ws))
total = Decimal(0)
for a, xrow in zip(cut(centred), xs):
    line = []
    for b, wrow in weights:
        acc = sum(map(mul, a, b))
        line.append(acc)
        total += (acc * unit + sum(a) * offset - sum(map(mul, xrow, wrow))) ** 2
    print(*line)
print(f"{total / (n * m):.6f}")
