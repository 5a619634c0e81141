import numpy as np

n, k = map(int, input().split())
counts, edges = np.histogram(list(map(float, input().split())), bins=k)
for i in range(k):
    print(f"[{edges[i]:.2f},{edges[i + 1]:.2f}]:{counts[i]}")
