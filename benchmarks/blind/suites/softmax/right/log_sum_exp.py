import sys
from math import exp, fsum, log

lines = iter(sys.stdin.read().splitlines())
B, H, S = map(int, next(lines).split())
out = []
for L in map(int, next(lines).split()):
    for slope in range(1, H + 1):
        for i in range(S):
            words = next(lines).split()
            cells = []
            if i < L:
                x = list(map(float, words[:i + 1]))
                top = max(range(i + 1), key=lambda j: x[j] + j * slope)
                z = [(x[j] - x[top]) + (j - top) * slope for j in range(i + 1)]
                lse = log(fsum(map(exp, z)))
                cells = [format(exp(t - lse), ".4f") for t in z]
            out.append(" ".join(cells + ["0.0000"] * (S - len(cells))))
print("\n".join(out))
