import random
import sys

rng = random.Random(int(sys.argv[1]))
tests = rng.randint(1, 6)
print(tests)
while tests:
    a, b = rng.randint(1, 50), rng.randint(-500, 500)
    lo, hi = sorted(rng.sample(range(-12, 13), 2))
    if lo**3 + a * lo + b <= 0 <= hi**3 + a * hi + b:
        print(a, b, lo, hi)
        tests -= 1
