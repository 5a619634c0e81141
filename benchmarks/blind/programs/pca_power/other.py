import math
n, d, k = map(int, input().split())
cols = list(zip(*[map(float, input().split(",")) for _ in range(n)]))
cols = [[x - math.fsum(c) / n for x in c] for c in cols]
dot = lambda a, b: math.fsum(x * y for x, y in zip(a, b))
C = [[dot(a, b) / (n - 1) for b in cols] for a in cols]
found = []
def mul(v):
    return [dot(C[i], v) - sum(l * dot(u, v) * u[i] for l, u in found) for i in range(d)]
def unit(v):
    s = math.hypot(*v)
    return [x / s for x in v]
for _ in range(k):
    v = unit(range(1, d + 1))
    for _ in range(500):
        old, v = v, unit(mul(v))
        if all(abs(a - b) < 1e-10 for a, b in zip(old, v)):
            break
    lam = dot(v, mul(v))
    sign = math.copysign(1, max(v, key=abs))
    found.append((lam, v))
    vals = [lam, lam / sum(C[i][i] for i in range(d))] + [sign * x for x in v]
    print(*("%.4f" % (round(x, 4) + 0.0) for x in vals))
