import random
import sys

random.seed(int(sys.argv[1]))
n = random.randrange(1, 26)
lines = [str(n)]
for i in range(n):
    a = random.randint(-100, 100) if i > 0 else 0
    c = random.randint(-100, 100) if i < n - 1 else 0
    b = random.choice([-1, 1]) * (abs(a) + abs(c) + random.randint(1, 50))
    d = random.randint(-500, 500)
    lines.append(" ".join(str(v / 10) for v in (a, b, c, d)))
print("\n".join(lines))
