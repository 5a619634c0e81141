# mistake: A depth of 0 is taken to mean no limit.
from collections import Counter
from fractions import Fraction

n, d, q, depth = map(int, input().split())
data = []
for _ in range(n):
    *x, label = input().split()
    data.append(([Fraction(t) for t in x], label))


def impurity(rows):
    counts = Counter(label for _, label in rows)
    return len(rows) - Fraction(sum(c * c for c in counts.values()), len(rows))


def grow(rows, level):
    best, choice = impurity(rows), None
    if not depth or level < depth:
        for f in range(d):
            values = sorted({x[f] for x, _ in rows})
            for a, b in zip(values, values[1:]):
                left = [r for r in rows if r[0][f] <= a]
                right = [r for r in rows if r[0][f] > a]
                score = impurity(left) + impurity(right)
                if score < best:
                    best, choice = score, (f, (a + b) / 2, left, right)
    if choice is None:
        counts = Counter(label for _, label in rows)
        label = max(sorted(counts), key=counts.get)
        print("leaf", label, len(rows))
        return label
    f, threshold, left, right = choice
    print("split %d %.4f" % (f, threshold))
    return f, threshold, grow(left, level + 1), grow(right, level + 1)


tree = grow(data, 0)
answers = []
for _ in range(q):
    x = [Fraction(t) for t in input().split()]
    node = tree
    while not isinstance(node, str):
        node = node[2] if x[node[0]] <= node[1] else node[3]
    answers.append(node)
print(*answers)
