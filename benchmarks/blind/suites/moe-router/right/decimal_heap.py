import heapq
from collections import Counter
from decimal import Decimal

n, E, k = map(int, input().split())
load = Counter()
for _ in range(n):
    best = heapq.nlargest(k, enumerate(map(Decimal, input().split())), key=lambda pair: pair[1])
    experts = [e for e, _ in best]
    weights = [(v - best[0][1]).exp() for _, v in best]
    total = sum(weights)
    load.update(experts)
    print(*experts, "|", *(format(w / total, ".4f") for w in weights))
print(*(load[e] for e in range(E)))
