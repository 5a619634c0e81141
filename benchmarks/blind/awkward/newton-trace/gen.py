import random
import sys

r = random.Random(int(sys.argv[1]))
print(f"{r.randint(11, r.choice([100, 5000])) / 10:.1f}")
