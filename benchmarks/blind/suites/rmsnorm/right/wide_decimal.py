from decimal import ROUND_HALF_UP, Context, Decimal, setcontext

setcontext(Context(prec=60))


def show(v):
    q = v.quantize(Decimal("0.01"), ROUND_HALF_UP)
    return str(q) if q else "0.00"


def read():
    return [Decimal(s) for s in input().split()]


m, n, eps = read()
n = int(n)
gamma, beta = read(), read()
for _ in range(int(m)):
    l, alpha, *rest = read()
    l = int(l)
    h = [alpha.fma(r, x) for x, r in zip(rest[:l], rest[n:])]
    energy = sum((v * v for v in h), Decimal(0))
    rms = (energy / max(l, 1) + eps).sqrt()
    y = [g * v / rms + b if rms else b for v, g, b in zip(h, gamma, beta)]
    print(*map(show, y), *["0.00"] * (n - l), "|", show(rms), "|", show(energy))
