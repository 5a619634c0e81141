import numpy as np

it = iter(open(0).read().split())
T, d, h = (int(next(it)) for _ in range(3))


def take(*shape):
    return np.array([float(next(it)) for _ in range(int(np.prod(shape)))]).reshape(shape)


def tidy(v):
    s = f"{v:.3f}".rstrip("0").rstrip(".")
    return "0" if s == "-0" else s


sigmoid = lambda v: 1 / (1 + np.exp(-v))
W, b, xs = take(4 * h, d + h), take(4 * h), take(T, d)
hidden, cell = np.zeros(h), np.zeros(h)
for x in xs:
    i, f, g, o = np.split(W.dot(np.concatenate([x, hidden])) + b, 4)
    cell = np.tanh(sigmoid(f) * cell + sigmoid(i) * np.tanh(g))
    hidden = sigmoid(o) * cell
    print(" ".join(tidy(v) for v in hidden))
