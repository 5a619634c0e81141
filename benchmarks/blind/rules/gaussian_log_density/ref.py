import numpy as np

n = int(input())
S = np.array([input().split() for _ in range(n)], dtype=float)
x = np.array(input().split(), dtype=float)
logdet = np.linalg.slogdet(S)[1]
print("%.6f" % (-0.5 * (n * np.log(2 * np.pi) + logdet + x @ np.linalg.solve(S, x))))
