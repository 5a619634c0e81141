# mistake: The hidden state starts at zero instead of h0.
import sys

import numpy as np

words = sys.stdin.read().split()
T, D, H = map(int, words[:3])
numbers = np.array([float(t) for t in words[3:]])
W, U, b, h, c, X = np.split(numbers, np.cumsum([4 * H * D, 4 * H * H, 4 * H, H, H]))
W = W.reshape(4 * H, D)
U = U.reshape(4 * H, H)
h = np.zeros(H)
rows = []
for drive in X.reshape(T, D) @ W.T + b:
    z = (drive + U @ h).reshape(4, H)
    gate = np.exp(-np.logaddexp(0, -z))
    c = gate[1] * c + gate[0] * np.tanh(z[2])
    h = gate[3] * np.tanh(c)
    rows.append(h)
rows.append(c)
text = "\n".join(" ".join("%.4f" % v for v in row) for row in rows)
print(text.replace("-0.0000", "0.0000"))
