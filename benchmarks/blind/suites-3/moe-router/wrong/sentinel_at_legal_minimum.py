# mistake: The search for the best logit starts at -1000, which a legal logit can equal.
import sys
from fractions import Fraction

import numpy as np

words = sys.stdin.read().split()
n, E, k = (int(t) for t in words[:3])
picks = []
for start in range(3, 3 + n * E, E):
    row = [Fraction(t) for t in words[start:start + E]]
    taken = []
    for _ in range(k):
        best, top = -1, -1000
        for e in range(E):
            if e not in taken and row[e] > top:
                best, top = e, row[e]
        taken.append(best)
    z = np.array([float(row[e]) for e in taken])
    gates = np.exp(z - np.logaddexp.reduce(z))
    print(" ".join(map(str, taken)) + " | " + " ".join("%.4f" % g for g in gates))
    picks += taken
print(" ".join(map(str, np.bincount(picks, minlength=E))))
