# mistake: The unquantised product is worked out in float32.
import sys

import numpy as np

words = sys.stdin.read().split()
n, m, d = map(int, words[:3])
scale, zero = float(words[3]), int(words[4])
values = np.array([float(t) for t in words[5:]], dtype=np.float64).reshape(n + m, d)
x, w = values[:n], values[n:]
low, high = w.min(), w.max()
step = (high - low) / 255
qx = np.clip(np.rint(x / scale) + zero, -128, 127).astype(np.int64)
levels = np.rint((w - low) / step) if step > 0 else np.zeros_like(w)
qw = levels.astype(np.int64) - 128
acc = (qx - zero) @ qw.T
error = ((qx - zero) * scale) @ ((qw + 128) * step + low).T - x.astype(np.float32) @ w.astype(np.float32).T
for row in acc.tolist():
    print(*row)
print("%.6f" % np.mean(error ** 2))
