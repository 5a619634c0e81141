import sys
from fractions import Fraction

words = sys.stdin.read().split()
n, d, k, limit = map(int, words[:4])
unit = 10 ** max(len(t.partition(".")[2]) for t in words[4:])
flat = [int(Fraction(t) * unit) for t in words[4:]]
points = [flat[i * d:i * d + d] for i in range(n)]
sums, counts = points[:k], [1] * k


def column(j):
    """Squared distances to centre j, times the square of its count."""
    return [sum((counts[j] * a - s) ** 2 for a, s in zip(p, sums[j])) for p in points]


def show(value):
    t = round(value * 10000)
    return "%s%d.%04d" % ("-" * (t < 0), *divmod(abs(t), 10000))


table = [column(j) for j in range(k)]
labels, rounds = None, 0
while rounds < limit:
    fresh = [0] * n
    for i in range(n):
        for j in range(1, k):
            if table[j][i] * counts[fresh[i]] ** 2 < table[fresh[i]][i] * counts[j] ** 2:
                fresh[i] = j
    if fresh == labels:
        break
    labels = fresh
    for j in set(labels):
        members = [p for p, l in zip(points, labels) if l == j]
        moved = [sum(c) for c in zip(*members)], len(members)
        if moved != (sums[j], counts[j]):
            sums[j], counts[j] = moved
            table[j] = column(j)
    rounds += 1
print(rounds, show(sum(Fraction(table[l][i], counts[l] ** 2) for i, l in enumerate(labels)) / unit ** 2))
for s, count in zip(sums, counts):
    print(*(show(Fraction(v, count * unit)) for v in s))
print(*labels)
