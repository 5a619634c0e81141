import random, sys
random.seed(int(sys.argv[1]))
n = random.randint(5, 90)
centres = [(random.uniform(-9, 9), random.uniform(-9, 9)) for _ in range(random.randint(1, 4))]
print(n, "%.5f" % (random.randint(60, 150) / 100 + 0.00005), random.randint(2, 6))
for _ in range(n):
    x, y = random.choice(centres)
    print("%.3f %.3f" % (random.gauss(x, 1.2), random.gauss(y, 1.2)))
