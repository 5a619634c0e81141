import random
import sys

r = random.Random(int(sys.argv[1]))
n = r.randint(3, 9)
c = r.randint(10, 90)
print(n)
print(*(f"{(c + r.randint(-5, 5)) / 10:.1f}" for _ in range(n)))
