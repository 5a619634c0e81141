import random
import sys

r = random.Random(int(sys.argv[1]))
n = r.randint(1, 6)
print(n)
for _ in range(n):
    print(*(f"{r.randint(300, 1000) / 10:.1f}" for _ in range(3)))
