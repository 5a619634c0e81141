import random
import sys

r = random.Random(int(sys.argv[1]))
print(r.randint(1000000, 7000000), f"{100 * 1000 ** r.random():.1f}")
