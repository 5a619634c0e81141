import random
import sys

r = random.Random(int(sys.argv[1]))
print(int(4000 * 2500 ** r.random()), f"{r.choice([0, r.uniform(0, 0.001), r.uniform(0, 0.05)]):.5f}")
