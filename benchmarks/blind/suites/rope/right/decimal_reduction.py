import math
from decimal import ROUND_HALF_EVEN, Decimal, getcontext

getcontext().prec = 45
TAU = Decimal("6.28318530717958647692528676655900576839433879875")
n, d, base, pairing = input().split()
n, d = int(n), int(d)
half = d // 2
log_base = (+Decimal(base)).ln()
freq = [(-log_base * i / half).exp() for i in range(half)]
pairs = [(i, i + half) if pairing == "halves" else (2 * i, 2 * i + 1) for i in range(half)]
for _ in range(n):
    pos, *x = map(Decimal, input().split())
    if pos:
        for f, (a, b) in zip(freq, pairs):
            angle = float(pos * f % TAU)
            c, s = Decimal(math.cos(angle)), Decimal(math.sin(angle))
            x[a], x[b] = x[a] * c - x[b] * s, x[a] * s + x[b] * c
    y = [v.quantize(Decimal("0.0001"), ROUND_HALF_EVEN) for v in x]
    print(*(f"{v:f}" if v else "0.0000" for v in y))
