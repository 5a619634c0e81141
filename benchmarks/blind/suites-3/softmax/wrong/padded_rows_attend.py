# mistake: Rows past the true length still attend to the real positions.
import sys

import numpy as np

words = sys.stdin.read().split()
B, H, S = map(int, words[:3])
L = np.array([int(t) for t in words[3:3 + B]]).reshape(B, 1, 1, 1)
scores = np.array(words[3 + B:], dtype=np.longdouble).reshape(B, H, S, S)
i, j = np.indices((S, S))
slopes = np.arange(1, H + 1).reshape(1, H, 1, 1)
visible = (j <= i) & (j < L)
z = np.where(visible, scores - (i - j) * slopes, -1e30)
z = z - z.max(axis=3, keepdims=True)
e = np.exp(z.astype(np.float64)) * visible
total = e.sum(axis=3, keepdims=True)
p = e / np.where(total > 0, total, 1)
layout = " ".join(["%.4f"] * S)
print("\n".join(layout % tuple(row) for row in p.reshape(-1, S).tolist()))
