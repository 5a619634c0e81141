# mistake: The energy is rounded to its two printed decimals before the rms is taken.
import math
from decimal import ROUND_HALF_UP, Decimal, getcontext

getcontext().prec = 60


def show(v):
    s = str(Decimal(str(v)).quantize(Decimal("0.01"), ROUND_HALF_UP))
    return "0.00" if s == "-0.00" else s


def solve(row, num, sqrt):
    l, alpha, eps = int(row[0]), num(row[1]), num(eps_text)
    h = [num(row[2 + i]) + alpha * num(row[2 + n + i]) for i in range(l)]
    energy = num(0)
    for v in h:
        energy += v * v
    rms = sqrt(num(show(energy)) / max(l, 1) + eps)
    y = [0] * n
    for i in range(l):
        y[i] = (num(gamma[i]) * h[i] / rms if rms else 0) + num(beta[i])
    return y, rms, energy


m, n, eps_text = input().split()
n = int(n)
gamma, beta = input().split(), input().split()
for _ in range(int(m)):
    row = input().split()
    y, rms, energy = solve(row, float, math.sqrt)
    if rms < 1e-140:  # the squares may have underflowed
        y, rms, energy = solve(row, Decimal, Decimal.sqrt)
    print(*map(show, y), "|", show(rms), "|", show(energy))
