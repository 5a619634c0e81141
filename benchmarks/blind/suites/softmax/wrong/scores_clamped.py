# mistake: Scores are clamped to plus or minus 1e8 as a guard against overflow.
import sys
import numpy as np

tok = sys.stdin.read().split()
B, H, S = map(int, tok[:3])
L = np.array([int(t) for t in tok[3:3 + B]]).reshape(B, 1, 1, 1)
x = np.array([float(t) for t in tok[3 + B:]]).reshape(B, H, S, S)
x = np.clip(x, -1e8, 1e8)
i, j = np.arange(S)[:, None], np.arange(S)[None, :]
slope = np.arange(1, H + 1).reshape(1, H, 1, 1)
z = np.where(j <= i, x - (i - j) * slope, -np.inf)
e = np.exp(z - z.max(axis=-1, keepdims=True))
p = np.where(i < L, e / e.sum(axis=-1, keepdims=True), 0.0)
for row in p.reshape(-1, S).tolist():
    print(" ".join(f"{v:.4f}" for v in row))
