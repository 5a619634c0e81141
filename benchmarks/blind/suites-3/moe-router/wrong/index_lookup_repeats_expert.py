# mistake: Experts are found by looking up each top value, so equal logits name the same expert twice.
import math
import sys
from decimal import Decimal

n, E, k = map(int, sys.stdin.readline().split())
loads = [0] * E
for _ in range(n):
    logits = [Decimal(t) for t in sys.stdin.readline().split()]
    chosen = [logits.index(v) for v in sorted(logits, reverse=True)[:k]]
    peak = logits[chosen[0]]
    weights = [math.exp(logits[e] - peak) for e in chosen]
    total = sum(weights)
    for e in chosen:
        loads[e] += 1
    print(*chosen, "|", *(f"{w / total:.4f}" for w in weights))
print(*loads)
