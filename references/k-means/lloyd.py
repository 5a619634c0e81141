def squared_distance(a, b):
    return sum((p - q) ** 2 for p, q in zip(a, b))


n, d, k, limit = map(int, input().split())
points = [list(map(float, input().split())) for _ in range(n)]
centres = points[:k]
labels = None
rounds = 0
while rounds < limit:
    nearest = [min(range(k), key=lambda c: squared_distance(point, centres[c])) for point in points]
    if nearest == labels:
        break
    labels = nearest
    rounds += 1
    for c in range(k):
        members = [point for point, label in zip(points, labels) if label == c]
        if members:
            centres[c] = [sum(column) / len(members) for column in zip(*members)]

inertia = sum(squared_distance(point, centres[label]) for point, label in zip(points, labels))
print(rounds, f"{inertia:.4f}")
for centre in centres:
    print(" ".join(f"{value:.4f}" for value in centre))
print(*labels)
