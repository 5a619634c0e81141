"""numpy, multiplying by reciprocals."""

import sys

import numpy as np

numbers = np.array(sys.stdin.read().split(), float)
n, m, d = numbers[:3].astype(int)
scale, zero = numbers[3:5]
x, w = np.split(numbers[5:].reshape(n + m, d), [n])
span = np.ptp(w)
qx = np.clip(np.rint(x * (1 / scale)) + zero, -128, 127) - zero
level = np.rint((w - w.min()) * (255 / span)) if span else np.zeros_like(w)
for row in (qx @ (level - 128).T).astype(int):
    print(*row)
print(f"{np.mean(((qx * scale) @ (level * span / 255 + w.min()).T - x @ w.T) ** 2):.6f}")
