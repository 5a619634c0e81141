# mistake: The load counts every expert whose logit reaches the k-th largest, chosen or not.
import math

n, E, k = map(int, input().split())
load = [0] * E
for _ in range(n):
    logit = [float(s) for s in input().split()]
    chosen = sorted(range(E), key=lambda e: (-logit[e], e))[:k]
    top = logit[chosen[0]]
    weights = [math.exp(logit[e] - top) for e in chosen]
    total = sum(weights)
    gates = [w / total for w in weights]
    for e in range(E):
        load[e] += logit[e] >= logit[chosen[-1]]
    print(*chosen, "|", *("%.4f" % g for g in gates))
print(*load)
