from collections import Counter

import impurity


class Node:
    def __init__(self, rows, depth):
        labels = [r[-1] for r in rows]
        self.children = {}
        gains = []
        for j in range(len(names)):
            parts = impurity.partition(rows, j).values()
            rest = sum(len(p) / len(rows) * impurity.entropy([r[-1] for r in p]) for p in parts)
            gains.append(impurity.entropy(labels) - rest)
        if depth == limit or max(gains) < 1e-9:
            label, count = Counter(labels).most_common(1)[0]
            self.text = f"leaf {label} {count / len(rows):.4f}"
            return
        j = [g > max(gains) - 1e-9 for g in gains].index(True)
        self.text = f"split {names[j]} {gains[j]:.4f}"
        for value, part in impurity.partition(rows, j).items():
            self.children[value] = Node(part, depth + 1)

    def show(self, value="root", indent=0):
        print(" " * indent + value + ": " + self.text)
        for key in sorted(self.children):
            self.children[key].show(key, indent + 2)


n, limit = map(int, input().split())
names = input().split()
Node([input().split() for _ in range(n)], 0).show()
