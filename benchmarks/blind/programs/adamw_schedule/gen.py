import random, sys
r = random.Random(int(sys.argv[1]))
d, T = r.randint(1, 8), r.randint(4, 40)
print(d, T, r.randint(1, T // 2), r.choice([0.01, 0.05, 0.2]), r.choice([0, 0.01, 0.1, 0.2]), r.choice([1, 2.5, 5]))
for _ in range(T + 1):
    print(*("%.4f" % r.uniform(-2.5, 3) for _ in range(d)))
