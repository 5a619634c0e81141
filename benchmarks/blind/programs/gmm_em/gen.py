import random, sys
r = random.Random(int(sys.argv[1]))
n, k = r.randint(12, 80), r.randint(2, 3)
c = [4 * j - 3 + r.uniform(-1, 1) for j in range(k)]
print(n, k)
print(*("%.5f" % r.gauss(c[i % k], 1.1) for i in range(n)))
print(*("%.2f" % (m + r.uniform(-1, 1)) for m in c))
