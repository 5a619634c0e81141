import random
import sys

r = random.Random(int(sys.argv[1]))
n = r.randint(8, 25)
while True:
    a = [r.randint(10, 60) for _ in range(n)]
    if min(a) < max(a):
        break
print(n, r.randint(2, 6))
print(*(f"{x / 10:.1f}" for x in a))
