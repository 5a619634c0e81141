"""A heap finds the experts, and a log-softmax gives their gates."""

import heapq
import math
from collections import Counter

n, E, k = map(int, input().split())
load = Counter()
for _ in range(n):
    logit = list(map(float, input().split()))
    experts = heapq.nlargest(k, range(E), key=logit.__getitem__)
    peak = logit[experts[0]]
    normaliser = peak + math.log(math.fsum(math.exp(logit[e] - peak) for e in experts))
    print(*experts, "|", *(f"{math.exp(logit[e] - normaliser):.4f}" for e in experts))
    load.update(experts)
print(*(load[e] for e in range(E)))
