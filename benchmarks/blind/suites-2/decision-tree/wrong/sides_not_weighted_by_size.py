# mistake: The two sides count by their Gini index alone, without their sizes.
import sys
from collections import Counter
from fractions import Fraction

lines = [line.split() for line in sys.stdin if line.strip()]
n, d, q, depth = map(int, lines[0])
data = [([Fraction(t) for t in line[:d]], line[d]) for line in lines[1:n + 1]]
queries = [[Fraction(t) for t in line] for line in lines[n + 1:]]


def impurity(rows):
    m = len(rows)
    return 1 - Fraction(sum(c * c for c in Counter(r[1] for r in rows).values()), m * m)


def grow(rows, level):
    best, best_score = None, impurity(rows)
    if level < depth:
        for f in range(d):
            values = sorted({r[0][f] for r in rows})
            for a, b in zip(values, values[1:]):
                t = (a + b) / 2
                left = [r for r in rows if r[0][f] <= t]
                right = [r for r in rows if r[0][f] > t]
                score = impurity(left) + impurity(right)
                if score < best_score:
                    best, best_score = (f, t, left, right), score
    if best is None:
        counts = Counter(r[1] for r in rows)
        label = max(sorted(counts), key=counts.get)
        print("leaf", label, len(rows))
        return label
    f, t, left, right = best
    print("split %d %.4f" % (f, t))
    return f, t, grow(left, level + 1), grow(right, level + 1)


def predict(node, x):
    while not isinstance(node, str):
        node = node[2] if x[node[0]] <= node[1] else node[3]
    return node


tree = grow(data, 0)
print(*(predict(tree, x) for x in queries))
