import random
import sys

r = random.Random(int(sys.argv[1]))
n = r.randint(2, 12)
print(n, r.randint(50, 400), r.choice(["0.005", "0.01", "0.02"]))
w, b = r.uniform(-3, 3), r.uniform(-4, 4)
for _ in range(n):
    x = r.randint(-30, 30) / 10
    print(f"{x:.1f} {w * x + b + r.uniform(-1, 1):.1f}")
