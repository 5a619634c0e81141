import numpy as np

n = int(input())
P = np.array([input().split() for _ in range(n)], dtype=float)
for _ in range(40):
    P = P @ P
    P /= P.sum(axis=1, keepdims=True)
print(*(f"{v:.6f}" for v in P[0]))
