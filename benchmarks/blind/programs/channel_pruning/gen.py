import random, sys
r = random.Random(int(sys.argv[1]))
n, d, c = r.randint(1, 15), r.randint(2, 12), r.randint(2, 5)
print(n, d, c, r.choice([0, 5, 20, 30, 45, 50, 75, 90]))
for k in [d] * n + [c] * d:
    print(*("%.4f" % r.uniform(-2.5, 2.5) for _ in range(k)))
