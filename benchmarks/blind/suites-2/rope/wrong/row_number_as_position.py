# mistake: Tokens are turned by their row number instead of their given position.
import sys

import numpy as np

words = sys.stdin.read().split()
n, d, base, pairing = int(words[0]), int(words[1]), float(words[2]), words[3]
table = np.array([float(t) for t in words[4:]]).reshape(n, d + 1)
positions, x = np.arange(n), table[:, 1:]
frequencies = 1 / base ** (np.arange(0, d, 2) / d)
angles = np.outer(positions, frequencies)
if pairing == "interleaved":
    a, b = slice(0, d, 2), slice(1, d, 2)
else:
    a, b = slice(0, d // 2), slice(d // 2, d)
y = np.empty_like(x)
y[:, a] = x[:, a] * np.cos(angles) - x[:, b] * np.sin(angles)
y[:, b] = x[:, a] * np.sin(angles) + x[:, b] * np.cos(angles)
for row in y.tolist():
    print(" ".join("%.4f" % v for v in row).replace("-0.0000", "0.0000"))
