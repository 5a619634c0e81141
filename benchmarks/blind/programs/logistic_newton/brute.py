import numpy as np


def sigmoid(z):
    return 1.0 / (1.0 + np.exp(-z))


a = input().split()
n, d, q, lam = int(a[0]), int(a[1]), int(a[2]), float(a[3])
train = np.array([list(map(float, input().split())) for _ in range(n)])
test = np.array([list(map(float, input().split())) for _ in range(q)])
X, y = np.c_[np.ones(n), train[:, :d]], train[:, d]
w = np.zeros(d + 1)
for _ in range(100):
    p = sigmoid(X @ w)
    grad = X.T @ (p - y) + lam * w
    hess = X.T @ np.diag(p * (1 - p)) @ X + lam * np.identity(d + 1)
    step = np.linalg.solve(hess, grad)
    w -= step
    if np.linalg.norm(step) < 1e-11:
        break
print(" ".join("{:.4f}".format(v + 0.0) for v in np.round(w, 4)))
for p in sigmoid(w[0] + test @ w[1:]):
    print("yes" if p >= 0.5 else "no", "{:.2%}".format(p))
