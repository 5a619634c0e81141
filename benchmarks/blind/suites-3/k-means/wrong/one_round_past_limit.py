# mistake: The loop allows one round more than the limit.
import sys
from fractions import Fraction


def distance(p, c):
    return sum((a - b) ** 2 for a, b in zip(p, c))


def assign(points, centres):
    return [min(range(k), key=lambda j: distance(p, centres[j])) for p in points]


def show(v):
    return f"{float(v):.4f}"


n, d, k, limit = map(int, sys.stdin.readline().split())
points = [[Fraction(t) for t in sys.stdin.readline().split()] for _ in range(n)]
centres = points[:k]
labels = None
rounds = 0
while rounds <= limit:
    fresh = assign(points, centres)
    if fresh == labels:
        break
    labels = fresh
    for j in range(k):
        members = [p for p, label in zip(points, labels) if label == j]
        if members:
            centres[j] = [sum(column) / len(members) for column in zip(*members)]
    rounds += 1
inertia = sum(distance(p, centres[j]) for p, j in zip(points, labels))
print(rounds, show(inertia))
for centre in centres:
    print(*map(show, centre))
print(*labels)
