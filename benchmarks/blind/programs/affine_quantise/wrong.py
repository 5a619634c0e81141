from decimal import Decimal, ROUND_HALF_UP


def nearest(x):
    return int(x.quantize(Decimal(1), rounding=ROUND_HALF_UP))


rows, bits = map(int, input().split())
M = (1 << bits) - 1
for _ in range(rows):
    xs = [Decimal(t) for t in input().split()]
    lo, hi = min(xs + [Decimal(0)]), max(xs + [Decimal(0)])
    span = hi - lo
    z = nearest(-lo * M / span)
    codes = [min(M, max(0, nearest((x - lo) * M / span))) for x in xs]
    scale = span / M
    mse = sum(((q - z) * scale - x) ** 2 for q, x in zip(codes, xs)) / len(xs)
    print(f"{scale:.6f} {z} {mse.sqrt():.6f}")
    print(*codes)
