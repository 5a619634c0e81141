# mistake: Neighbouring values less than 0.001 apart as doubles are treated as equal.
EPS = 1e-9
n, d, q, depth = map(int, input().split())
data = []
for _ in range(n):
    words = input().split()
    data.append([float(t) for t in words[:d]] + [words[d]])


def impurity(labels):
    return len(labels) - sum(labels.count(k) ** 2 for k in set(labels)) / len(labels)


def grow(rows, level):
    labels = [r[d] for r in rows]
    best, choice = impurity(labels), None
    for f in range(d if level < depth else 0):
        order = sorted(rows, key=lambda r: r[f])
        names = [r[d] for r in order]
        for k in range(1, len(order)):
            a, b = order[k - 1][f], order[k][f]
            if b - a < 1e-3:
                continue
            score = impurity(names[:k]) + impurity(names[k:])
            if score < best - EPS:
                best, choice = score, (f, (a + b) / 2, order[:k], order[k:])
    if choice is None:
        label = max(sorted(labels), key=labels.count)
        print("leaf", label, len(rows))
        return lambda x: label
    f, t, below, above = choice
    print(f"split {f} {t:.4f}")
    left, right = grow(below, level + 1), grow(above, level + 1)
    return lambda x: left(x) if x[f] <= t + EPS else right(x)


predict = grow(data, 0)
print(*[predict([float(t) for t in input().split()]) for _ in range(q)])
