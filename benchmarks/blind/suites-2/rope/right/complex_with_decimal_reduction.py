import cmath
import sys
from decimal import Decimal, getcontext

getcontext().prec = 40
TAU = Decimal("6.283185307179586476925286766559005768394")
words = iter(sys.stdin.read().split())
n, d = int(next(words)), int(next(words))
ratio = (-2 * (+Decimal(next(words))).ln() / d).exp()
stride, gap = (2, 1) if next(words) == "interleaved" else (1, d // 2)
for _ in range(n):
    angle = Decimal(next(words))
    x = [float(next(words)) for _ in range(d)]
    for a in range(0, stride * (d // 2), stride):
        z = complex(x[a], x[a + gap]) * cmath.rect(1, float(angle % TAU))
        x[a], x[a + gap] = z.real, z.imag
        angle *= ratio
    print(*("%.4f" % (round(v, 4) + 0.0) for v in x))
