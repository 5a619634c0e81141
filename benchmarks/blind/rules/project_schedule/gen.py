import random
import sys

rand = random.Random(int(sys.argv[1]))
n = rand.randint(3, 12)
order = rand.sample(range(1, n + 1), n)
density = rand.uniform(0.15, 0.6)
pairs = [(u, v) for i, u in enumerate(order) for v in order[i + 1:] if rand.random() < density]
rand.shuffle(pairs)
print(n, len(pairs))
print(" ".join("%.3f" % rand.triangular(0.1, 30, 5) for _ in range(n)))
for pair in pairs:
    print(*pair)
