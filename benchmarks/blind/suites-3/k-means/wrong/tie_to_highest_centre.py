# mistake: Of equally near centres the highest number wins.
import sys

tokens = sys.stdin.read().split()
n, d, k, limit = (int(t) for t in tokens[:4])
parts = [t.partition(".") for t in tokens[4:]]
places = max(len(p[2]) for p in parts)
unit = 10 ** places
flat = [int(p[0] + p[2].ljust(places, "0")) for p in parts]
X = [flat[i * d:i * d + d] for i in range(n)]
# Centre j is sums[j] / size[j], all in whole units.
sums = [X[j][:] for j in range(k)]
size = [1] * k


def gap(x, j):
    return sum((size[j] * a - s) ** 2 for a, s in zip(x, sums[j])), size[j] ** 2


owner = [-1] * n
done = 0
for _ in range(limit):
    changed = False
    for i, x in enumerate(X):
        best = 0
        top, bottom = gap(x, 0)
        for j in range(1, k):
            u, v = gap(x, j)
            if u * bottom <= top * v:
                best, top, bottom = j, u, v
        if owner[i] != best:
            owner[i], changed = best, True
    if not changed:
        break
    for j in set(owner):
        size[j] = owner.count(j)
        sums[j] = [sum(X[i][c] for i in range(n) if owner[i] == j) for c in range(d)]
    done += 1
top, bottom = 0, 1
for x, j in zip(X, owner):
    u, v = gap(x, j)
    top, bottom = top * v + u * bottom, bottom * v
print("%d %.4f" % (done, top / (bottom * unit * unit)))
for j in range(k):
    print(" ".join("%.4f" % (s / (size[j] * unit)) for s in sums[j]))
print(" ".join(str(j) for j in owner))
