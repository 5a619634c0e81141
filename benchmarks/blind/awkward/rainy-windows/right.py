from fractions import Fraction
from itertools import accumulate

n, k, t = input().split()
k, t = int(k), Fraction(t)
prefix = [0, *accumulate(map(Fraction, input().split()))]
runs = enumerate(b - a for a, b in zip(prefix, prefix[k:]))
print("\n".join(f"{i + 1}-{i + k}:{float(s)}" for i, s in runs if s >= t) or "dry")
