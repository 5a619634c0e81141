import heapq
import sys
from collections import Counter
from decimal import Decimal

words = iter(sys.stdin.read().split())
n, E, k = (int(next(words)) for _ in range(3))
loads = Counter()
for _ in range(n):
    top = heapq.nsmallest(k, [(Decimal(next(words)).copy_negate(), e) for e in range(E)])
    weights = [(top[0][0] - v).exp() for v, _ in top]
    total = sum(weights)
    experts = [e for _, e in top]
    loads.update(experts)
    print(*experts, "|", *(f"{w / total:.4f}" for w in weights))
print(*(loads[e] for e in range(E)))
