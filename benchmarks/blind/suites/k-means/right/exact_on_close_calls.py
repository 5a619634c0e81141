import math
from fractions import Fraction

n, d, k, limit = map(int, input().split())
exact = [tuple(map(Fraction, input().split())) for _ in range(n)]
unit = math.lcm(*(v.denominator for p in exact for v in p))
whole = [[int(v * unit) for v in p] for p in exact]
points = [list(map(float, p)) for p in exact]
sums, sizes, centres = whole[:k], [1] * k, points[:k]


def nearest(i):
    far = [math.dist(points[i], c) for c in centres]
    bound = min(far) + 1e-9
    close = [j for j in range(k) if far[j] <= bound]
    if len(close) == 1:
        return close[0]
    return min(close, key=lambda j: Fraction(
        sum((v * sizes[j] - s) ** 2 for v, s in zip(whole[i], sums[j])), sizes[j] ** 2))


labels, rounds = [], 0
while rounds < limit and (new := [nearest(i) for i in range(n)]) != labels:
    labels = new
    rounds += 1
    for j in set(labels):
        own = [p for p, label in zip(whole, labels) if label == j]
        sums[j], sizes[j] = [sum(col) for col in zip(*own)], len(own)
        centres[j] = [s / (unit * len(own)) for s in sums[j]]
print(rounds, "%.4f" % math.fsum((a - b) ** 2 for p, j in zip(points, labels) for a, b in zip(p, centres[j])))
for c in centres:
    print(*("%.4f" % v for v in c))
print(*labels)
