import random, sys
r = random.Random(int(sys.argv[1]))
T, d, h = r.randint(1, 12), r.randint(1, 5), r.randint(1, 5)
print(T, d, h)
for k in [d + h] * (4 * h) + [4 * h] + [d] * T:
    print(*("%.2f" % r.uniform(-1.5, 1.5) for _ in range(k)))
