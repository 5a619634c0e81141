import random
import sys

r = random.Random(int(sys.argv[1]))
n = r.randint(3, 15)
print(n, f"{r.randint(1, 50) / 10:.1f}")
u, v, b = r.uniform(-2, 2), r.uniform(-2, 2), r.uniform(-5, 5)
for _ in range(n):
    x, z = r.randint(0, 100) / 10, r.randint(0, 100) / 10
    print(f"{x:.1f} {z:.1f} {u * x + v * z + b + r.uniform(-1, 1):.1f}")
