import sys
import numpy as np
a = np.array(sys.stdin.read().split(), float)
d, T, warm, lr, decay, clip = a[:6]
M = a[6:].reshape(-1, int(d))
w, G = M[0], M[1:]
N = np.linalg.norm(G, axis=1)
G = G / np.maximum(1, N / clip)[:, None]
for t in range(1, int(T) + 1):
    age = np.arange(t)[::-1]
    m = np.average(G[:t], 0, 0.9 ** age)
    v = np.average(G[:t] ** 2, 0, 0.999 ** age)
    rate = lr * (t / warm if t <= warm else np.cos(np.pi / 2 * (t - warm) / (T - warm)) ** 2)
    w = w * (1 - rate * decay) - rate * m / (v ** 0.5 + 1e-8)
print((N > clip).sum())
print((w.round(4) + 0.0).tolist())
