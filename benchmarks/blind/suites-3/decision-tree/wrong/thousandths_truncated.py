# mistake: Values are turned into thousandths by truncation instead of rounding.
import sys

NAMES = ["ant", "bee", "cat", "dog"]
words = iter(sys.stdin.read().split())
n, d, q, depth = (int(next(words)) for _ in range(4))


def thousandths():
    return [int(float(next(words)) * 1000) for _ in range(d)]


X, Y = [], []
for _ in range(n):
    X.append(thousandths())
    Y.append(NAMES.index(next(words)))
queries = [thousandths() for _ in range(q)]
answer = [None] * q
stack = [(list(range(n)), list(range(q)), depth)]
while stack:
    ids, asked, budget = stack.pop()
    m = len(ids)
    total = [sum(Y[i] == c for i in ids) for c in range(4)]
    # The lowest score is the highest purity, kept as top / bottom.
    top, bottom = sum(c * c for c in total), m
    found = None
    for f in range(d if budget > 0 else 0):
        order = sorted(ids, key=lambda i: X[i][f])
        seen = [0] * 4
        for k in range(1, m):
            seen[Y[order[k - 1]]] += 1
            lo, hi = X[order[k - 1]][f], X[order[k]][f]
            if lo == hi:
                continue
            a = sum(c * c for c in seen)
            b = sum((t - c) ** 2 for t, c in zip(total, seen))
            u, v = a * (m - k) + b * k, k * (m - k)
            if u * bottom > top * v:
                top, bottom, found = u, v, (f, lo + hi, order[:k], order[k:])
    if found is None:
        name = NAMES[total.index(max(total))]
        print("leaf %s %d" % (name, m))
        for j in asked:
            answer[j] = name
    else:
        f, twice, left, right = found
        print("split %d %.4f" % (f, twice / 2000))
        stack.append((right, [j for j in asked if 2 * queries[j][f] > twice], budget - 1))
        stack.append((left, [j for j in asked if 2 * queries[j][f] <= twice], budget - 1))
print(" ".join(answer))
