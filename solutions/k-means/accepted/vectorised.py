import numpy as np

n, d, k, limit = map(int, input().split())
x = np.array([input().split() for _ in range(n)], dtype=float)
centres, labels, rounds = x[:k].copy(), np.full(n, -1), 0
while rounds < limit:
    nearest = ((x[:, None] - centres) ** 2).sum(axis=2).argmin(axis=1)
    if (nearest == labels).all():
        break
    labels, rounds = nearest, rounds + 1
    for c in np.unique(labels):
        centres[c] = x[labels == c].mean(axis=0)

print(rounds, f"{((x - centres[labels]) ** 2).sum():.4f}")
for centre in centres:
    print(*(f"{value:.4f}" for value in centre))
print(*labels)
