import random
import sys

r = random.Random(int(sys.argv[1]))
n = r.randint(5, 25)
print(n, f"{r.randint(3, 20) / 10:.1f}")
v, a = r.randint(100, 250), []
for _ in range(n):
    v = min(500, max(-500, v + r.randint(-25, 25)))
    a.append(f"{v / 10:.1f}")
print(*a)
