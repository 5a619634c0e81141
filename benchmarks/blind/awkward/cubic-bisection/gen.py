import random
import sys

r = random.Random(int(sys.argv[1]))
print(f"{r.randint(1, 200) / 10:.1f} {r.randint(-1000, 1000) / 10:.1f}")
