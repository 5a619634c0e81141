from collections import Counter
from fractions import Fraction


def impurity(rows):
    """Gini's, times the number of rows. It is a fraction, so ties are exact."""
    counts = Counter(label for _, label in rows)
    return len(rows) - Fraction(sum(count * count for count in counts.values()), len(rows))


def grow(rows, depth):
    best, least = None, impurity(rows)
    for feature in range(d if depth > 0 else 0):
        ordered = sorted(rows, key=lambda row: row[0][feature])
        for cut in range(1, len(rows)):
            low, high = ordered[cut - 1][0][feature], ordered[cut][0][feature]
            if low < high:
                score = impurity(ordered[:cut]) + impurity(ordered[cut:])
                if score < least:
                    best, least = (feature, (low + high) / 2, ordered[:cut], ordered[cut:]), score
    if best is None:
        counts = Counter(label for _, label in rows)
        label = min(counts, key=lambda each: (-counts[each], each))
        print("leaf", label, len(rows))
        return label
    feature, threshold, left, right = best
    print(f"split {feature} {threshold:.4f}")
    return feature, threshold, grow(left, depth - 1), grow(right, depth - 1)


def predict(tree, point):
    while not isinstance(tree, str):
        feature, threshold, left, right = tree
        tree = left if point[feature] <= threshold else right
    return tree


n, d, q, depth = map(int, input().split())
lines = [input().split() for _ in range(n + q)]
tree = grow([(list(map(float, words[:d])), words[d]) for words in lines[:n]], depth)
print(*(predict(tree, list(map(float, words))) for words in lines[n:]))
