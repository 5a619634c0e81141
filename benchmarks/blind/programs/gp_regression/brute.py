import numpy as np

_, _, length, signal, noise = map(float, input().split())
x, y, xq = (np.fromiter(map(float, input().split()), dtype=float) for _ in range(3))


def kernel(a, b):
    return signal * np.exp(-np.subtract.outer(a, b) ** 2 / (2 * length ** 2))


def f4(v):
    text = "%.4f" % v
    return text[1:] if text == "-0.0000" else text


K = kernel(x, x) + noise * np.eye(len(x))
L = np.linalg.cholesky(K)
alpha = np.linalg.solve(L.T, np.linalg.solve(L, y))
print(f4(-0.5 * y @ alpha - np.log(np.diag(L)).sum() - len(x) / 2 * np.log(2 * np.pi)))
Ks = kernel(x, xq)
v = np.linalg.solve(L, Ks)
var = signal - (v * v).sum(axis=0)
for m, s in zip(Ks.T @ alpha, np.sqrt(var)):
    print(f4(m), f4(s))
