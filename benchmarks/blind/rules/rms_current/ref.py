import numpy as np

n, T = map(int, input().split())
current = np.zeros(T)
for _ in range(n):
    s, e, c = input().split()
    current[int(s):int(e)] += float(c)
print("%.6f" % np.sqrt(np.mean(current**2)))
