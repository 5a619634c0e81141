import sys
from decimal import Decimal
from itertools import combinations
from math import factorial

NAMES = ["ant", "bee", "cat", "dog"]
COMMON = factorial(60)
words = iter(sys.stdin.read().split())
n, d, q, depth = (int(next(words)) for _ in range(4))
data = [[Decimal(next(words)) for _ in range(d)] + [next(words)] for _ in range(n)]
queries = [[Decimal(next(words)) for _ in range(d)] for _ in range(q)]
answers = [""] * q


def tally(rows):
    labels = [r[d] for r in rows]
    return [labels.count(name) for name in NAMES]


def cost(rows):
    # The impurity is twice the number of unlike pairs, over the number of rows.
    return sum(a * b for a, b in combinations(tally(rows), 2)) * (COMMON // len(rows))


def grow(rows, asked, room):
    options = []
    for f in range(d if room else 0):
        s = sorted(rows, key=lambda r: r[f])
        options += [(cost(s[:i]) + cost(s[i:]), f, (s[i - 1][f] + s[i][f]) / 2)
                    for i in range(1, len(s)) if s[i - 1][f] != s[i][f]]
    if not options or min(options)[0] >= cost(rows):
        counts = tally(rows)
        label = NAMES[counts.index(max(counts))]
        print("leaf", label, len(rows))
        for i in asked:
            answers[i] = label
        return
    _, f, t = min(options)
    print(f"split {f} {t:.4f}")
    for side in (False, True):
        grow([r for r in rows if (r[f] > t) == side], [i for i in asked if (queries[i][f] > t) == side], room - 1)


grow(data, range(q), depth)
print(*answers)
