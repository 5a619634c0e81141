import random
import sys

r = random.Random(int(sys.argv[1]))
n = r.randint(1, 5)
z = [(r.randint(1, 500), r.randint(-500, 500)) for _ in range(n)]
if r.random() < 0.2:
    z = z[:2] + [(a, -b) for a, b in z[:2]]
print(len(z))
for a, b in z:
    print(f"{a / 10:.1f} {b / 10:.1f}")
