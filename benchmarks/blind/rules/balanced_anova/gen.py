import random
import sys

random.seed(int(sys.argv[1]))
k = random.randint(2, 10)
reps = random.randint(3, 6)
plots = []
for t in range(1, k + 1):
    level = random.gauss(50, 6)
    plots += [(t, min(100, max(0, random.gauss(level, 5)))) for _ in range(reps)]
random.shuffle(plots)
print(k, len(plots))
for t, y in plots:
    print(f"{t} {y:.2f}")
