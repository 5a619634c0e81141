import random, sys
r = random.Random(int(sys.argv[1]))
n = r.randint(1, 10)
print(n, r.choice([2, 3, 4, 6, 8]))
for _ in range(n):
    c = r.uniform(-3, 3)
    print(*("%.3f" % (round(c + r.uniform(-4, 4), 3) or 0.001) for _ in range(r.randint(1, 16))))
