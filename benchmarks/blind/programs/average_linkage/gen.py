import random, sys
r = random.Random(int(sys.argv[1]))
d = r.randint(2, 4)
print([tuple(round(r.uniform(-20, 20), 3) for _ in range(d)) for _ in range(r.randint(3, 25))])
