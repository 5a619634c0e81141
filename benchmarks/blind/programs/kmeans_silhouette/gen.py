import random, sys
r = random.Random(int(sys.argv[1]))
n, d, k = r.randint(8, 80), r.randint(2, 4), r.randint(2, 5)
C = [[r.uniform(-8, 8) for _ in range(d)] for _ in range(k)]
print(n, d, k)
for _ in range(n):
    print(*("%.3f" % r.gauss(m, 2) for m in r.choice(C)))
