# mistake: An ascending sort is reversed, so equal logits put the higher index first.
import math
import sys
from decimal import Decimal

n, E, k = map(int, sys.stdin.readline().split())
loads = [0] * E
for _ in range(n):
    logits = [Decimal(t) for t in sys.stdin.readline().split()]
    chosen = sorted(range(E), key=lambda e: logits[e])[::-1][:k]
    peak = logits[chosen[0]]
    weights = [math.exp(logits[e] - peak) for e in chosen]
    total = sum(weights)
    for e in chosen:
        loads[e] += 1
    print(*chosen, "|", *(f"{w / total:.4f}" for w in weights))
print(*loads)
