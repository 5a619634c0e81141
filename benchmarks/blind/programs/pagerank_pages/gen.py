import random, sys
r = random.Random(int(sys.argv[1]))
names = r.sample([a + b for a in ["home", "blog", "shop", "wiki", "news"] for b in "ABCDE"], r.randint(4, 25))
print(len(names), r.choice([0.6, 0.77, 0.85, 0.9]))
for p in names:
    print(p + ":", *r.sample(names, r.randint(0, 4)))
