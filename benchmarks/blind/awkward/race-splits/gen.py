import random
import sys

r = random.Random(int(sys.argv[1]))
d = r.choice([r.randint(10, 120), r.randint(10, 120), 10 * r.randint(1, 12)])
print(f"{d / 10:.1f} {r.randint(170 * d, 450 * d) / 10:.1f}")
