# mistake: The energy is divided by n instead of the true length.
import sys
from decimal import ROUND_HALF_UP, Decimal, getcontext

lines = [line.split() for line in sys.stdin.read().splitlines()]
# Enough digits to keep the energy exact, with room to spare.
getcontext().prec = 80 + 5 * max(len(t) for line in lines for t in line)


def show(value):
    text = format(value.quantize(Decimal("0.01"), rounding=ROUND_HALF_UP), "f")
    return "0.00" if text == "-0.00" else text


def read():
    return [Decimal(t) for t in lines.pop(0)]


m, n, eps = read()
m, n = int(m), int(n)
gamma = read()
beta = read()
for _ in range(m):
    row = read()
    l, alpha = int(row[0]), row[1]
    x, r = row[2:2 + n], row[2 + n:]
    h = [a + alpha * b for a, b in zip(x, r)]
    energy = sum((v * v for v in h[:l]), Decimal(0))
    count = n
    # count * rms, which is exact whenever rms is rational
    root = (count * (energy + count * eps)).sqrt()
    y = [Decimal(0)] * n
    for i in range(l):
        y[i] = gamma[i] * h[i] * count / root + beta[i] if root else beta[i]
    print(*map(show, y), "|", show(root / count), "|", show(energy))
