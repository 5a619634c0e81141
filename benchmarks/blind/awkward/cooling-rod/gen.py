import random
import sys

r = random.Random(int(sys.argv[1]))
n = r.randint(4, 10)
print(n, r.choice([r.randint(10, 200), r.randint(200, 2000)]), f"{r.randint(1, 45) / 100:.2f}")
u = [r.randint(-500, 500) for _ in range(n)]
if r.random() < 0.25:
    u[-1] = -u[0]
print(*(f"{x / 10:.1f}" for x in u))
