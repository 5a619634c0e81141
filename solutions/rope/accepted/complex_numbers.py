"""numpy: each pair is a complex number, and the frequencies come from exp and log."""

import numpy as np

n, d, base, pairing = input().split()
n, d = int(n), int(d)
rows = np.array([input().split() for _ in range(n)], float)
x = rows[:, 1:]
a, b = (
    (np.s_[:, ::2], np.s_[:, 1::2]) if pairing == "interleaved" else (np.s_[:, : d // 2], np.s_[:, d // 2 :])
)
frequency = np.exp(np.arange(0, d, 2) * (-np.log(float(base)) / d))
turned = (x[a] + 1j * x[b]) * np.exp(1j * np.outer(rows[:, 0], frequency))
x[a], x[b] = turned.real, turned.imag
for row in x.tolist():
    print(*(f"{v:z.4f}" for v in row))
