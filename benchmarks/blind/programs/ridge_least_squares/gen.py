import random, sys
r = random.Random(int(sys.argv[1]))
d = r.randint(1, 5)
n = r.randint(d + 4, 50)
print(n, d, r.choice([0, 0.01, 0.5, 2, 10]))
w = [r.uniform(-3, 3) for _ in range(d)]
for _ in range(n):
    x = [r.uniform(-3, 8) for _ in range(d)]
    print(*("%.2f" % v for v in x + [r.gauss(4, 2) + sum(a * b for a, b in zip(w, x))]))
