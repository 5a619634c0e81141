import sys
from decimal import ROUND_HALF_UP, Decimal, getcontext

getcontext().prec = 80
CENT = Decimal("0.01")


def show(v):
    v = v.quantize(CENT, ROUND_HALF_UP)
    return format(v, "f") if v else "0.00"


lines = (line.split() for line in sys.stdin if line.strip())
head = next(lines)
n, eps = int(head[1]), Decimal(head[2])
gamma = [Decimal(t) for t in next(lines)]
beta = [Decimal(t) for t in next(lines)]
for line in lines:
    l, alpha = int(line[0]), Decimal(line[1])
    h = [alpha.fma(Decimal(line[2 + n + i]), Decimal(line[2 + i])) for i in range(l)]
    energy = sum((v * v for v in h), Decimal(0))
    rms = (energy / max(l, 1) + eps).sqrt()
    y = [show(g * v / rms + b if rms else b) for g, v, b in zip(gamma, h, beta)]
    print(*y, *["0.00"] * (n - l), "|", show(rms), "|", show(energy))
