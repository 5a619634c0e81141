import random
import sys

r = random.Random(int(sys.argv[1]))
n = r.randint(1, 8)
print(n)
for _ in range(n):
    print(f"{r.randint(1, 5000) / 100:.2f} {r.randint(1, 100) / 10:.1f}")
