import sys

import numpy as np

np.random.seed(int(sys.argv[1]))
n = np.random.randint(1, 6)
m = np.random.randint(n + 2, 15)
A = 2 * np.random.randn(m, n)
y = A @ np.random.uniform(-2, 2, n) + np.random.randn(m)
print(m, n)
for row in np.column_stack([A, y]).clip(-20, 20):
    print(*("%.1f" % v for v in row))
