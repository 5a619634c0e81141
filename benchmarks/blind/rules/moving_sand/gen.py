import itertools
import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(2, 12)
x = itertools.accumulate(random.randint(1, 1500) for _ in range(n))
a = random.choices(range(1, 101), k=n)
total = sum(a)
marks = [0] + sorted(random.randint(0, total) for _ in range(n - 1)) + [total]
print(n)
print(*("%.2f" % (v / 100) for v in x))
print(*a)
print(*(hi - lo for lo, hi in zip(marks, marks[1:])))
