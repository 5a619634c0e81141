import random, sys
r = random.Random(int(sys.argv[1]))
n, d = r.randint(8, 40), r.randint(1, 4)
print(n, d, r.randint(1, 8))
for i in range(n):
    x = [r.randint(0, 30) for _ in range(d)]
    if i < 2:
        x[0] = 5 + 17 * i
    print(*x, 1 if sum(x) / d + r.gauss(0, 6) > 15 else -1)
