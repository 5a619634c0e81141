import numpy as np

k, n = map(int, input().split())
rows = np.array([input().split() for _ in range(n)], dtype=float)
table = rows[np.argsort(rows[:, 0], kind="stable"), 1].reshape(k, -1)
means = table.mean(axis=1)
print(*(f"{m:.4f}" for m in means))
print(f"{n // k * means.var(ddof=1) / table.var(axis=1, ddof=1).mean():.4f}")
