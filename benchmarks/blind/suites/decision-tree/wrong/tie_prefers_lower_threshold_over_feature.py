# mistake: Equal scores are settled by the threshold first and the feature second.
from decimal import Decimal
from math import lcm

UNIT = lcm(*range(1, 61))
NAMES = ("ant", "bee", "cat", "dog")
n, d, q, depth = map(int, input().split())
lines = [input().split() for _ in range(n + q)]
x = [[Decimal(t) for t in line[:d]] for line in lines]


def counts(ids):
    labels = [lines[i][d] for i in ids if i < n]
    return [labels.count(name) for name in NAMES]


def impurity(ids):
    c = counts(ids)
    m = sum(c)
    return (m * m - sum(k * k for k in c)) * (UNIT // m)


def divide(ids, f, t):
    return [i for i in ids if x[i][f] <= t], [i for i in ids if x[i][f] > t]


result = [None] * (n + q)
stack = [(range(n + q), 0)]
while stack:
    ids, level = stack.pop()
    options = [(impurity(ids), -1, 0)]
    for f in range(d if level < depth else 0):
        v = sorted({x[i][f] for i in ids if i < n})
        for t in ((a + b) / 2 for a, b in zip(v, v[1:])):
            options.append((sum(map(impurity, divide(ids, f, t))), f, t))
    _, f, t = min(options, key=lambda o: (o[0], o[1] >= 0, o[2], o[1]))
    if f < 0:
        c = counts(ids)
        name = NAMES[c.index(max(c))]
        print("leaf", name, sum(c))
        for i in ids:
            result[i] = name
    else:
        print(f"split {f} {t:.4f}")
        stack += [(side, level + 1) for side in reversed(divide(ids, f, t))]
print(*result[n:])
