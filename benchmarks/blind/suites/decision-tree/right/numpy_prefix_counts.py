import numpy as np

NAMES = ["ant", "bee", "cat", "dog"]
n, d, q, depth = map(int, input().split())
lines = [input().split() for _ in range(n + q)]
X = np.rint(np.array([[float(t) for t in r[:d]] for r in lines]) * 1000).astype(np.int64)
hot = np.eye(4, dtype=np.int64)[[NAMES.index(r[d]) for r in lines[:n]]]
answers = {}


def grow(rows, asked, room):
    m, total = len(rows), hot[rows].sum(axis=0)
    top, bottom, best = total @ total, m, None
    for f in range(d if room else 0):
        order = rows[np.argsort(X[rows, f])]
        v, left = X[order, f], hot[order].cumsum(axis=0)
        a, b = (left ** 2).sum(axis=1), ((total - left) ** 2).sum(axis=1)
        for k in np.flatnonzero(np.diff(v)) + 1:
            num, den = a[k - 1] * (m - k) + b[k - 1] * k, k * (m - k)
            if num * bottom > top * den:
                top, bottom, best = num, den, (f, (v[k - 1] + v[k]) / 2)
    if best is None:
        print("leaf", NAMES[total.argmax()], m)
        answers.update(dict.fromkeys(asked.tolist(), NAMES[total.argmax()]))
        return
    f, t = best
    print(f"split {f} {t / 1000:.4f}")
    for side in (X[:, f] <= t, X[:, f] > t):
        grow(rows[side[rows]], asked[side[asked]], room - 1)


grow(np.arange(n), np.arange(n, n + q), depth)
print(*(answers[i] for i in range(n, n + q)))
