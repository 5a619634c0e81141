import random
import sys

r = random.Random(int(sys.argv[1]))
n = r.randint(5, 20)
print(n, f"{r.randint(30, 100) / 10:.1f}")
print(*(f"{r.randint(1, 30) / 10:.1f}" for _ in range(n)))
