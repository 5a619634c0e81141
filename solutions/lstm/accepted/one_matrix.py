"""numpy: one product with [W U b] at each step, and the sigmoid through tanh."""

import numpy as np


def read(count):
    return np.array([input().split() for _ in range(count)], float)


def show(values):
    print(*(f"{round(v, 4) + 0.0:.4f}" for v in values.tolist()))


T, D, H = map(int, input().split())
weights = np.hstack([read(4 * H), read(4 * H), read(4).reshape(-1, 1)])
h, c = read(2)
for x in read(T):
    z = (weights @ np.concatenate([x, h, [1]])).reshape(4, H)
    i, f, _, o = 0.5 + 0.5 * np.tanh(0.5 * z)
    c = f * c + i * np.tanh(z[2])
    h = o * np.tanh(c)
    show(h)
show(c)
