# mistake: The frequencies are stored in float32, which spoils large positions.
import sys
from fractions import Fraction

import numpy as np

head, *lines = [line.split() for line in sys.stdin.read().splitlines() if line.strip()]
d = int(head[1])
base = np.longdouble(head[2])
freq = base ** (-np.arange(0, d, 2, dtype=np.longdouble) / d)
freq = freq.astype(np.float32).astype(np.longdouble)
if head[3] == "halves":
    first, second = slice(0, d // 2), slice(d // 2, d)
else:
    first, second = slice(0, d, 2), slice(1, d, 2)
for line in lines:
    position = int(line[0])
    if position:
        v = np.array([float(t) for t in line[1:]], dtype=np.longdouble)
        turned = (v[first] + 1j * v[second]) * np.exp(1j * (position * freq))
        v[first], v[second] = turned.real, turned.imag
        ticks = [int(t) for t in np.rint(v * 10000)]
    else:
        ticks = [round(Fraction(t) * 10000) for t in line[1:]]
    print(" ".join("%.4f" % (t / 10000) for t in ticks))
