# Of equally common labels, it takes the first in the input.
from fractions import Fraction
from itertools import pairwise

n, d, q, depth = map(int, input().split())
lines = [input().split() for _ in range(n + q)]
# In thousandths, so that every comparison is among integers.
x = [[round(float(word) * 1000) for word in words[:d]] for words in lines]
answers = {}


def impurity(rows):
    labels = [lines[i][d] for i in rows]
    return len(rows) - Fraction(sum(labels.count(each) ** 2 for each in set(labels)), len(rows))


def sides(rows, j, twice):
    return [i for i in rows if 2 * x[i][j] <= twice], [i for i in rows if 2 * x[i][j] > twice]


def grow(rows, queries, level):
    splits = []
    for j in range(d if level < depth else 0):
        values = sorted({x[i][j] for i in rows})
        for twice in map(sum, pairwise(values)):
            splits.append((sum(map(impurity, sides(rows, j, twice))), j, twice))
    if splits and min(splits)[0] < impurity(rows):
        _, j, twice = min(splits)
        print(f"split {j} {twice / 2000:.4f}")
        for side in zip(sides(rows, j, twice), sides(queries, j, twice)):
            grow(*side, level + 1)
    else:
        labels = [lines[i][d] for i in rows]
        label = max(labels, key=labels.count)
        print("leaf", label, len(rows))
        answers.update(dict.fromkeys(queries, label))


grow(range(n), range(n, n + q), 0)
print(*(answers[i] for i in range(n, n + q)))
