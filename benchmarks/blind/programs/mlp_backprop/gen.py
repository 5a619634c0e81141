import random, sys
r = random.Random(int(sys.argv[1]))
n, d, h, c = r.randint(2, 20), r.randint(1, 6), r.randint(2, 6), r.randint(2, 4)
print(n, d, h, c, r.randint(1, 20), r.choice([0.01, 0.1, 0.3, 0.5]))
def mat(a, b, s):
    for _ in range(a):
        print(*("%.3f" % r.uniform(-s, s) for _ in range(b)))
mat(n, d, 2)
print(*(r.randrange(c) for _ in range(n)))
mat(d, h, 1)
mat(h, c, 1)
