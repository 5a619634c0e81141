import sys
import numpy as np


class Net:
    def __init__(self, W1, W2):
        self.W1, self.W2 = W1, W2
        self.b1 = np.zeros(W1.shape[1])
        self.b2 = np.zeros(W2.shape[1])

    def forward(self, X):
        self.H = np.tanh(X @ self.W1 + self.b1)
        Z = self.H @ self.W2 + self.b2
        E = np.exp(Z - Z.max(axis=1, keepdims=True))
        return E / E.sum(axis=1, keepdims=True)

    def step(self, X, y, lr):
        G = self.forward(X)
        G[np.arange(len(y)), y] -= 1
        G /= len(y)
        self.W2 -= lr * self.H.T @ G
        D = (G @ self.W2.T) * (1 - self.H ** 2)
        self.b2 -= lr * G.sum(axis=0)
        self.W1 -= lr * X.T @ D
        self.b1 -= lr * D.sum(axis=0)


def fmt(v):
    s = f"{v:.4f}"
    return "0.0000" if s == "-0.0000" else s


def matrix(rows):
    return np.array([[float(v) for v in sys.stdin.readline().split()] for _ in range(rows)])


*sizes, lr = sys.stdin.readline().split()
n, d, h, c, steps = map(int, sizes)
X = matrix(n)
y = np.array([int(v) for v in sys.stdin.readline().split()])
net = Net(matrix(d), matrix(h))
for _ in range(steps):
    net.step(X, y, float(lr))
print(f"{-np.log(net.forward(X)[np.arange(n), y]).mean():.6f}")
for row in [*net.W1, net.b2]:
    print(" ".join(map(fmt, row)))
