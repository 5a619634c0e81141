import random
import sys

r = random.Random(int(sys.argv[1]))
print(f"{r.randint(0, 95) / 100:.2f} {r.randint(1, 628) / 100:.2f}")
