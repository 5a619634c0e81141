import random, sys
r = random.Random(int(sys.argv[1]))
n = r.randint(4, 130)
ys = [0, 1] + [int(r.random() < 0.4) for _ in range(n - 2)]
r.shuffle(ys)
print(n)
for y in ys:
    print(y, "%.2f" % r.betavariate(2 + y, 3 - y))
