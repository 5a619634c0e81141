import ast
import math
from itertools import combinations
from statistics import fmean

points = ast.literal_eval(input())
n = len(points)
clusters = {i: [p] for i, p in enumerate(points)}
children = {}


def linkage(pair):
    a, b = pair
    return fmean([math.dist(p, q) for p in clusters[a] for q in clusters[b]])


def render(node):
    if node not in children:
        return str(node)
    return "(" + ",".join(render(c) for c in children[node]) + ")"


for new in range(n, 2 * n - 1):
    a, b = min(combinations(sorted(clusters), 2), key=linkage)
    height = linkage((a, b))
    clusters[new] = clusters.pop(a) + clusters.pop(b)
    children[new] = (a, b)
    print(a, b, format(height, ".4f"), len(clusters[new]))
print(render(2 * n - 2))
