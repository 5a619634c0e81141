import sys

import numpy as np

np.random.seed(int(sys.argv[1]))
n = np.random.randint(2, 8)
tour = np.random.permutation(n)
P = np.zeros((n, n), dtype=int)
for a, b in zip(tour, np.roll(tour, -1)):
    exits = np.random.choice(n, np.random.randint(1, n + 1), replace=False)
    P[a, exits] = np.random.multinomial(90, np.random.dirichlet(np.ones(len(exits))))
    P[a, b] += 10
print(n)
for row in P:
    print(" ".join("%.2f" % (v / 100) for v in row))
