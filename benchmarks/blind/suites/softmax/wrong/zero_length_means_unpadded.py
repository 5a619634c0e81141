# mistake: A length of 0 is taken to mean that there is no padding.
import math

B, H, S = map(int, input().split())
lengths = list(map(int, input().split()))
for b in range(B):
    L = lengths[b] or S
    for h in range(H):
        for i in range(S):
            row = [float(t) for t in input().split()]
            p = [0.0] * S
            if i < L:
                v = [row[j] - (i - j) * (h + 1) for j in range(i + 1)]
                peak = max(v)
                e = [math.exp(t - peak) for t in v]
                total = sum(e)
                p[:i + 1] = [t / total for t in e]
            print(" ".join("%.4f" % t for t in p))
