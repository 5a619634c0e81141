# mistake: Of equally near centres the highest number wins.
def distance(p, q):
    return sum((a - b) * (a - b) for a, b in zip(p, q))


def nearest(p):
    best, least = 0, float("inf")
    for j in range(k):
        s = distance(p, centres[j])
        if s <= least:
            best, least = j, s
    return best


n, d, k, limit = map(int, input().split())
points = [[float(s) for s in input().split()] for _ in range(n)]
centres = points[:k]
labels = None
rounds = 0
while rounds < limit:
    new = [nearest(p) for p in points]
    if new == labels:
        break
    labels = new
    for j in range(k):
        own = [p for p, label in zip(points, labels) if label == j]
        if own:  # offsets from one member keep the mean of equal points exact
            centres[j] = [col[0] + sum(v - col[0] for v in col) / len(own) for col in zip(*own)]
    rounds += 1
inertia = sum(distance(p, centres[j]) for p, j in zip(points, labels))
print(rounds, "%.4f" % inertia)
for centre in centres:
    print(*("%.4f" % v for v in centre))
print(*labels)
