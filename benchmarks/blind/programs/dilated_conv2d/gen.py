import random, sys
r = random.Random(int(sys.argv[1]))
C, F, K = (r.randint(1, 3) for _ in range(3))
H, W = r.randint(5, 11), r.randint(5, 11)
print(C, H, W, F, K, r.randint(1, 2), r.randint(0, 2), r.randint(1, 2))
for k in [W] * (C * H) + [K] * (F * C * K):
    print(*("%.3f" % r.uniform(-2, 2) for _ in range(k)))
print(*("%.5f" % r.uniform(-1, 1) for _ in range(F)))
