import sys
import numpy as np

n, d, k = map(int, sys.stdin.readline().split())
X = np.loadtxt(sys.stdin, delimiter=",", ndmin=2)
C = np.cov(X, rowvar=False)
total = np.trace(C)
for _ in range(k):
    v = np.arange(1, d + 1, dtype=float)
    v /= np.linalg.norm(v)
    for it in range(500):
        w = C @ v
        w /= np.linalg.norm(w)
        change = np.max(np.abs(w - v))
        v = w
        if change < 1e-4:
            break
    lam = v @ C @ v
    if v[np.argmax(np.abs(v))] < 0:
        v = -v
    C = C - lam * np.outer(v, v)
    print(" ".join(f"{x:.4f}" for x in [lam, lam / total, *v]).replace("-0.0000", "0.0000"))
