import random, sys
r = random.Random(int(sys.argv[1]))
names = r.sample(["age", "income", "height", "score", "clicks"], r.randint(2, 5))
shape = [(r.uniform(10, 200), r.uniform(1, 20)) for _ in names]
print(",".join(names))
for i in range(r.randint(4, 40)):
    print(",".join("?" if i > 1 and r.random() < 0.12 else
                   "%.6f" % r.gauss(m, s * (6 if r.random() < 0.08 else 1)) for m, s in shape))
