"""x * cos + rotate_half(x) * sin, as transformer libraries write it, dividing by the wavelength."""

import numpy as np

n, d, base, pairing = input().split()
n, d = int(n), int(d)
rows = np.array([input().split() for _ in range(n)], float)
x = rows[:, 1:]
angle = rows[:, :1] / float(base) ** (np.arange(0, d, 2) / d)
if pairing == "halves":
    angle, rotated = np.tile(angle, 2), np.hstack([-x[:, d // 2 :], x[:, : d // 2]])
else:
    angle, rotated = angle.repeat(2, axis=1), np.stack([-x[:, 1::2], x[:, ::2]], axis=2).reshape(n, d)
for row in (np.round(x * np.cos(angle) + rotated * np.sin(angle), 4) + 0.0).tolist():
    print(*(f"{v:.4f}" for v in row))
