import random
import sys

r = random.Random(int(sys.argv[1]))
n = r.randint(1, 4)
print(n, f"{r.choice([6, 8, 12, 15, 24, r.randint(5, 60)]) / 10:.1f}")
height = r.choice([20, 24, 25, 30, r.randint(5, 80)])
for _ in range(n):
    print(f"{r.randint(5, 80) / 10:.1f} {height / 10:.1f}")
