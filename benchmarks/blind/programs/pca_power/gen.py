import random, sys
r = random.Random(int(sys.argv[1]))
d = r.randint(2, 5)
n = r.randint(d + 4, 60)
print(n, d, r.randint(1, min(d, 3)))
M = [[r.uniform(-2, 2) + 2 * (i == j) for i in range(d)] for j in range(d)]
for _ in range(n):
    z = [r.gauss(0, 1) for _ in range(d)]
    print(",".join("%.3f" % (5 + sum(a * b for a, b in zip(m, z))) for m in M))
