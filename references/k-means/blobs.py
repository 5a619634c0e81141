import random
import sys

random.seed(int(sys.argv[1]))
n, d = random.randint(2, 40), random.randint(1, 4)
k = random.randint(1, min(n, 6))
blobs = [[random.uniform(-20, 20) for _ in range(d)] for _ in range(random.randint(1, 6))]
print(n, d, k, random.choice([1, 2, 3, 5, 100, 100]))
for _ in range(n):
    print(*(f"{middle + random.uniform(-6, 6):.3f}" for middle in random.choice(blobs)))
