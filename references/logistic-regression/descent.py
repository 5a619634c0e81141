import numpy as np

n, d, limit = map(int, input().split())
rate, decay, tolerance = map(float, input().split())
rows = np.array([input().split() for _ in range(n)], dtype=float)
x, y = rows[:, :d], rows[:, d]


def loss_at(w, b):
    z = x @ w + b
    return np.mean(np.log(1 + np.exp(z)) - y * z) + decay / 2 * np.sum(w * w)


w, b = np.zeros(d), 0.0
loss = loss_at(w, b)
steps = 0
while steps < limit:
    error = 1 / (1 + np.exp(-(x @ w + b))) - y
    w = w - rate * (x.T @ error / n + decay * w)
    b = b - rate * np.mean(error)
    steps += 1
    before, loss = loss, loss_at(w, b)
    if before - loss < tolerance:
        break

print(steps, f"{loss:.6f}")
print(" ".join(f"{value:.6f}" for value in w))
print(f"{b:.6f}")
