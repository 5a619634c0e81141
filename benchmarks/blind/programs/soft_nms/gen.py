import random, sys
r = random.Random(int(sys.argv[1]))
n = r.randint(3, 40)
print(n, r.choice([0.1, 0.3, 0.5, 1.0]), r.choice([0.05, 0.2, 0.35]))
for _ in range(n):
    x, y = r.randint(0, 50), r.randint(0, 50)
    print(r.choice(["car", "car", "dog"]), x, y, x + r.randint(25, 60), y + r.randint(25, 60), "%.3f" % r.uniform(0.05, 1))
