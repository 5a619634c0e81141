import math
import sys

words = sys.stdin.read().split()
n, E, k = map(int, words[:3])
loads = [0] * E
for i in range(n):
    logits = [float(t) for t in words[3 + i * E:3 + i * E + E]]
    chosen = sorted(range(E), key=lambda e: -logits[e])[:k]
    peak = logits[chosen[0]]
    weights = [math.exp(logits[e] - peak) for e in chosen]
    total = sum(weights)
    for e in chosen:
        loads[e] += 1
    print(*chosen, "|", *("%.4f" % (w / total) for w in weights))
print(*loads)
