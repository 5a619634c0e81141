import sys
from fractions import Fraction

import numpy as np

NAMES = ["ant", "bee", "cat", "dog"]
lines = [line.split() for line in sys.stdin if line.strip()]
n, d, q, depth = map(int, lines[0])
X = np.rint(np.array([[float(t) for t in line[:d]] for line in lines[1:]]) * 1000).astype(np.int64)
onehot = np.eye(4, dtype=np.int64)[[NAMES.index(line[d]) for line in lines[1:n + 1]]]
answer = np.zeros(n + q, dtype=int)
stack = [(np.arange(n + q), 0)]
while stack:
    members, level = stack.pop()
    rows = members[members < n]
    m = len(rows)
    total = onehot[rows].sum(axis=0)
    options = [(-Fraction(int(total @ total), m), -1, 0)]
    for f in range(d if level < depth else 0):
        order = rows[np.argsort(X[rows, f])]
        v = X[order, f]
        left = onehot[order].cumsum(axis=0)
        a, b = (left ** 2).sum(axis=1), ((total - left) ** 2).sum(axis=1)
        for i in np.flatnonzero(np.diff(v)).tolist():
            purity = Fraction(int(a[i]), i + 1) + Fraction(int(b[i]), m - i - 1)
            options.append((-purity, f, int(v[i] + v[i + 1])))
    _, f, twice = min(options)
    if f < 0:
        answer[members] = total.argmax()
        print("leaf", NAMES[total.argmax()], m)
    else:
        print("split %d %.4f" % (f, twice / 2000))
        goes_left = 2 * X[members, f] <= twice
        stack += [(members[~goes_left], level + 1), (members[goes_left], level + 1)]
print(*(NAMES[l] for l in answer[n:]))
