# mistake: The last gate is 1 minus the other gates after rounding.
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
    gates[-1] = max(0.0, 1 - sum(round(g, 4) for g in gates[:-1]))
    for e in chosen:
        load[e] += 1
    print(*chosen, "|", *("%.4f" % g for g in gates))
print(*load)
