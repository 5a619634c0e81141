# mistake: Each row of weights is quantised with its own range.
import sys

import numpy as np

words = sys.stdin.read().split()
n, m, d = map(int, words[:3])
scale, zero = float(words[3]), int(words[4])
values = np.array([float(t) for t in words[5:]], dtype=np.float64).reshape(n + m, d)
x, w = values[:n], values[n:]
low, high = w.min(axis=1, keepdims=True), w.max(axis=1, keepdims=True)
step = (high - low) / 255
qx = np.clip(np.rint(x / scale) + zero, -128, 127).astype(np.int64)
levels = np.rint((w - low) / np.where(step > 0, step, 1))
qw = levels.astype(np.int64) - 128
acc = (qx - zero) @ qw.T
error = ((qx - zero) * scale) @ ((qw + 128) * step + low).T - x @ w.T
for row in acc.tolist():
    print(*row)
print("%.6f" % np.mean(error ** 2))
