import random
import sys

r = random.Random(int(sys.argv[1]))
n = r.randint(2, 6)
print(n, f"{r.randint(5, 30) / 10:.1f}")
print(*(f"{r.randint(-150, 150) / 10:.1f}" for _ in range(n)))
