# mistake: The peak is never below zero, so a row of very negative scores underflows.
import math
import sys
from decimal import Decimal

B, H, S = map(int, sys.stdin.readline().split())
lengths = [int(t) for t in sys.stdin.readline().split()]
out = []
for b in range(B):
    L = lengths[b]
    for s in range(H):
        slope = s + 1
        for i in range(S):
            words = sys.stdin.readline().split()
            count = i + 1 if i < L else 0
            cells = []
            if count:
                values = [Decimal(words[j]) - (i - j) * slope for j in range(count)]
                peak = max([0] + values)
                weights = [math.exp(v - peak) for v in values]
                total = math.fsum(weights)
                cells = [f"{w / total:.4f}" for w in weights]
            out.append(" ".join(cells + ["0.0000"] * (S - count)))
print("\n".join(out))
