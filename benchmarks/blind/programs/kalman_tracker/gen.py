import random, sys
r = random.Random(int(sys.argv[1]))
T, dt, var = r.randint(3, 40), r.choice([0.1, 0.5, 1, 2]), round(r.uniform(0.2, 3), 2)
print(T, dt, round(r.uniform(0.05, 1), 2), var)
p, v = r.uniform(-2, 2), r.uniform(-2, 2)
for _ in range(T):
    v += r.gauss(0, 0.2)
    p += v * dt
    print("NA" if r.random() < 0.15 else "%.2f" % r.gauss(p, 12 if r.random() < 0.1 else var ** 0.5))
