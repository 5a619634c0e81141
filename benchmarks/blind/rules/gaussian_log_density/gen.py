import sys

import numpy as np

rng = np.random.default_rng(int(sys.argv[1]))
n = int(rng.integers(1, 8))
B = rng.integers(-4, 5, size=(n, n + 2))
S = B @ B.T + np.diag(rng.integers(1, 6, size=n))
x = np.clip(rng.normal(0, 3, n), -10, 10)
print(n)
for row in S:
    print(*row)
print(" ".join(f"{v:.2f}" for v in x))
