import random
import sys

r = random.Random(int(sys.argv[1]))
while True:
    a, c = (r.choice([-1, 1]) * r.randint(1, 50) for _ in range(2))
    top = r.choice([60, 1000, 100000])
    b = r.randint(-top, top)
    if b * b != 4 * a * c:
        break
print(f"{a / 10:.1f} {b / 10:.1f} {c / 10:.1f}")
