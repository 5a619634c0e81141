from collections import Counter
from math import log2


def entropy(labels):
    n = len(labels)
    return -sum(c / n * log2(c / n) for c in Counter(labels).values())


def partition(rows, column):
    parts = {}
    for row in rows:
        parts.setdefault(row[column], []).append(row)
    return parts
