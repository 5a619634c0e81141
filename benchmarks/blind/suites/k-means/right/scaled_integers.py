n, d, k, limit = map(int, input().split())
text = [[s.partition(".") for s in input().split()] for _ in range(n)]
places = max(len(tail) for row in text for _, _, tail in row)
unit = 10 ** places
points = [[int(head + tail.ljust(places, "0")) for head, _, tail in row] for row in text]
centres = [(p, 1) for p in points[:k]]  # the sum of the members, and their number


def spread(p, centre):
    total, size = centre
    return sum((v * size - s) ** 2 for v, s in zip(p, total)), size * size


def nearest(p):
    best, (top, bottom) = 0, spread(p, centres[0])
    for j in range(1, k):
        a, b = spread(p, centres[j])
        if a * bottom < top * b:
            best, top, bottom = j, a, b
    return best


labels, rounds = None, 0
while rounds < limit:
    previous, labels = labels, list(map(nearest, points))
    if labels == previous:
        break
    for j in set(labels):
        own = [p for p, label in zip(points, labels) if label == j]
        centres[j] = list(map(sum, zip(*own))), len(own)
    rounds += 1
parts = [spread(p, centres[j]) for p, j in zip(points, labels)]
print(rounds, "%.4f" % sum(a / (b * unit * unit) for a, b in parts))
for total, size in centres:
    print(*("%.4f" % (s / (size * unit)) for s in total))
print(*labels)
