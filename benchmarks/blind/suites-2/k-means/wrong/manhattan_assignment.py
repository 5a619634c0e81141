# mistake: Points are assigned by Manhattan distance.
import math
import sys

words = sys.stdin.read().split()
n, d, k, limit = map(int, words[:4])
points = [[float(t) for t in words[4 + i * d:4 + i * d + d]] for i in range(n)]


def distance(a, b):
    return math.fsum((u - v) ** 2 for u, v in zip(a, b))


def mean(column):
    return column[0] + math.fsum(v - column[0] for v in column) / len(column)


def assign():
    return [min(range(k), key=lambda j: sum(abs(u - v) for u, v in zip(p, centres[j]))) for p in points]


centres = points[:k]
labels = None
rounds = 0
while rounds < limit:
    fresh = assign()
    if fresh == labels:
        break
    labels = fresh
    for j in range(k):
        members = [p for p, l in zip(points, labels) if l == j]
        if members:
            centres[j] = [mean(column) for column in zip(*members)]
    rounds += 1
inertia = math.fsum(distance(p, centres[l]) for p, l in zip(points, labels))
print("%d %.4f" % (rounds, inertia))
for centre in centres:
    print(*("%.4f" % v for v in centre))
print(*labels)
