import random
import sys

r = random.Random(int(sys.argv[1]))
n = r.randint(1, 12)
print(n, f"{r.uniform(100, 1000):.2f}")
print(*(f"{r.uniform(20, 400):.2f}" for _ in range(n)))
