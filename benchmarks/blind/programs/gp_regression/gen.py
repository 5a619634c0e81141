import math, random, sys
r = random.Random(int(sys.argv[1]))
n, q = r.randint(2, 25), r.randint(1, 8)
print(n, q, round(r.uniform(0.3, 3), 2), round(r.uniform(0.5, 4), 2), r.choice([0.01, 0.05, 0.2, 1]))
xs = [round(r.uniform(-5, 5), 2) for _ in range(n)]
print(*xs)
print(*("%.3f" % r.gauss(2 * math.sin(x), 0.3) for x in xs))
print(*("%.2f" % r.uniform(-7, 7) for _ in range(q)))
