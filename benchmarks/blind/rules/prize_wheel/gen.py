import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(2, 12)
cuts = [0] + sorted(random.sample(range(1, 1000), n - 1)) + [1000]
print(n)
for a, b in zip(cuts, cuts[1:]):
    print(random.randint(-100, 200), "%.3f" % ((b - a) / 1000))
