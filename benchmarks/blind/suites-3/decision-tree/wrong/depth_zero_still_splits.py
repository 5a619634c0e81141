# mistake: The depth limit is checked only for children, so the root splits even at depth 0.
import sys
from collections import Counter
from fractions import Fraction


def impurity(rows):
    counts = Counter(label for _, label in rows)
    return len(rows) - Fraction(sum(c * c for c in counts.values()), len(rows))


def best_split(rows):
    best, choice = impurity(rows), None
    for f in range(d):
        values = sorted({x[f] for x, _ in rows})
        for a, b in zip(values, values[1:]):
            t = (a + b) / 2
            left = [r for r in rows if r[0][f] <= t]
            right = [r for r in rows if r[0][f] > t]
            score = impurity(left) + impurity(right)
            if score < best:
                best, choice = score, (f, t, left, right)
    return choice


def grow(rows, level):
    choice = best_split(rows) if level == 0 or level < depth else None
    if choice is None:
        counts = Counter(label for _, label in rows)
        label = max(sorted(counts), key=counts.get)
        print("leaf", label, len(rows))
        return label
    f, t, left, right = choice
    print(f"split {f} {float(t):.4f}")
    return f, t, grow(left, level + 1), grow(right, level + 1)


def number(word):
    return Fraction(word)


lines = [line.split() for line in sys.stdin.read().splitlines()]
n, d, q, depth = map(int, lines[0])
tree = grow([([number(w) for w in line[:d]], line[d]) for line in lines[1:n + 1]], 0)
answers = []
for line in lines[n + 1:n + 1 + q]:
    node = tree
    while not isinstance(node, str):
        f, t, left, right = node
        node = left if number(line[f]) <= t else right
    answers.append(node)
print(*answers)
