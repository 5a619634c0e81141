import random
import sys

r = random.Random(int(sys.argv[1]))
n = r.randint(3, 20)
base = r.randint(1001000, 9999000)
print(n)
print(*(f"{(base + r.randint(-300, 300)) / 100:.2f}" for _ in range(n)))
