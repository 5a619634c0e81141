"""Takes the largest exact decimal k times, and rounds the gates' halves up."""

import math
from decimal import Decimal

n, E, k = map(int, input().split())
load = [0] * E
for _ in range(n):
    left = dict(enumerate(map(Decimal, input().split())))
    chosen = {}
    for _ in range(k):
        best = max(left, key=left.get)
        chosen[best] = left.pop(best)
        load[best] += 1
    peak = max(chosen.values())
    weights = [math.exp(value - peak) for value in chosen.values()]
    inverse = 1 / sum(reversed(weights))
    print(*chosen, "|", *(f"{math.floor(w * inverse * 10000 + 0.5) / 10000:.4f}" for w in weights))
print(*load)
