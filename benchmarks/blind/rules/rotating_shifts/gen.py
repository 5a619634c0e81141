import sys
from random import randint, seed, shuffle, uniform

seed(sys.argv[1])
n = randint(2, 30)
p = list(range(1, n + 1))
shuffle(p)
print(n, randint(50, 99) / 100)
print(*p)
print(*("%.2f" % uniform(0, 100) for _ in p))
