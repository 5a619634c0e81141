import random
import sys

r = random.Random(int(sys.argv[1]))
n, cx, cy = r.randint(6, 20), r.randint(-50, 50), r.randint(-50, 50)
radius = r.choice([5, 10, 13, 15, r.randint(3, 30)])
print(n, f"{cx / 10:.1f} {cy / 10:.1f} {radius / 10:.1f}")
for _ in range(n):
    print(*(f"{(c + r.randint(-radius - 1, radius + 1)) / 10:.1f}" for c in (cx, cy)))
