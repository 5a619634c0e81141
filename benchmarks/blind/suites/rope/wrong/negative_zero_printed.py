# mistake: Adding 0.0 clears only an exact negative zero, so a tiny negative value prints as -0.0000.
import sys
import numpy as np

tok = sys.stdin.read().split()
n, d, base = int(tok[0]), int(tok[1]), float(tok[2])
data = np.array([float(t) for t in tok[4:]]).reshape(n, d + 1)
pos, x = data[:, 0], data[:, 1:]
freq = 1.0 / base ** (np.arange(0, d, 2) / d)
angle = np.outer(pos, freq)
cos, sin = np.cos(angle), np.sin(angle)
if tok[3] == "halves":
    a, b = slice(0, d // 2), slice(d // 2, d)
else:
    a, b = slice(0, d, 2), slice(1, d, 2)
y = np.empty_like(x)
y[:, a] = x[:, a] * cos - x[:, b] * sin
y[:, b] = x[:, a] * sin + x[:, b] * cos
for row in y:
    print(" ".join(f"{v + 0.0:.4f}" for v in row))
