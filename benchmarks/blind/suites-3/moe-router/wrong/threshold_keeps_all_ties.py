# mistake: Every expert that reaches the k-th largest logit is kept, so ties give more than k.
import math
import sys
from decimal import Decimal

n, E, k = map(int, sys.stdin.readline().split())
loads = [0] * E
for _ in range(n):
    logits = [Decimal(t) for t in sys.stdin.readline().split()]
    chosen = sorted(range(E), key=lambda e: logits[e], reverse=True)
    cutoff = logits[chosen[k - 1]]
    chosen = [e for e in chosen if logits[e] >= cutoff]
    peak = logits[chosen[0]]
    weights = [math.exp(logits[e] - peak) for e in chosen]
    total = sum(weights)
    for e in chosen:
        loads[e] += 1
    print(*chosen, "|", *(f"{w / total:.4f}" for w in weights))
print(*loads)
