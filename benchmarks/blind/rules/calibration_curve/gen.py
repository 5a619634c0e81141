import random
import sys

r = random.Random(int(sys.argv[1]))
n, q = r.randint(2, 12), r.randint(1, 8)
xs = sorted(round(r.uniform(0, 100), 3) for _ in range(n))
ys = [round(r.uniform(-50, 50), 3) for _ in range(n)]
ts = [r.choice(xs) if r.random() < 0.05 else round(r.uniform(xs[0], xs[-1]), 3) for _ in range(q)]
print(n, q)
print(*xs)
print(*ys)
print(*ts)
