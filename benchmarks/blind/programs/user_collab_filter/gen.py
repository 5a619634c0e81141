import random, sys
r = random.Random(int(sys.argv[1]))
users = r.sample("ann bob cy dee eli fay gus hal ida jo kim lou max ned oz".split(), r.randint(3, 15))
items = ["m%d" % i for i in range(r.randint(4, 10))]
q = r.randint(1, 10)
print(len(users), q, r.randint(1, 5))
for u in users:
    print(u, *("%s=%.1f" % (i, r.uniform(1, 5)) for i in r.sample(items, r.randint(1, len(items)))))
for _ in range(q):
    print(r.choice(users), r.choice(items))
