import random, sys
r = random.Random(int(sys.argv[1]))
n, q, d = r.randint(6, 80), r.randint(1, 12), r.randint(2, 6)
print(n, q, d, r.randint(1, min(n, 9)))
scale = [r.choice([1, 5, 40]) for _ in range(d)]
names = ["oak", "elm", "pine", "ash"][:r.randint(2, 4)]
for i in range(n + q):
    c = r.randrange(len(names))
    row = ["%.3f" % (r.gauss(c * 0.6, 1) * s) for s in scale]
    print(*row, *([names[c]] if i < n else []))
