import sys

import numpy as np

g = np.random.default_rng(seed=int(sys.argv[1]))
n = int(g.integers(1, 10, endpoint=True))
T = int(g.integers(100, 1000, endpoint=True))
while True:
    spans = np.sort(g.integers(0, T + 1, 2 * n)).reshape(n, 2)
    if (spans[:, 0] < spans[:, 1]).all():
        break
g.shuffle(spans)
print(n, T)
for (s, e), c in zip(spans, g.uniform(-20, 20, n)):
    print(s, e, format(c, ".2f"))
