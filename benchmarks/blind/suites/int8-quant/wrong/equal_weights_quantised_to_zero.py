# mistake: When all weights are equal, every qw is 0 instead of -128.
import sys
import numpy as np

tok = sys.stdin.read().split()
n, m, d = map(int, tok[:3])
scale, zero = float(tok[3]), int(tok[4])
data = np.array([float(t) for t in tok[5:]]).reshape(n + m, d)
x, w = data[:n], data[n:]
qx = np.clip(np.rint(x / scale) + zero, -128, 127).astype(np.int64)
low, high = w.min(), w.max()
step = (high - low) / 255
if high == low:
    qw = np.full(w.shape, 0)
else:
    qw = np.rint((w - low) / (high - low) * 255).astype(np.int64) - 128
for row in (qx - zero) @ qw.T:
    print(*row)
approx = ((qx - zero) * scale) @ ((qw + 128) * step + low).T
exact = x @ w.T
mse = np.mean((approx - exact) ** 2)
print(f"{mse:.6f}")
