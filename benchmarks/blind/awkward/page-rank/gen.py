import random
import sys

r = random.Random(int(sys.argv[1]))
n = r.randint(3, 7)
pairs = [(u, v) for u in range(1, n + 1) for v in range(1, n + 1) if u != v]
links = r.sample(pairs, r.randint(n - 1, 2 * n))
print(n, len(links), f"{r.randint(50, 90) / 100:.2f}")
for u, v in links:
    print(u, v)
