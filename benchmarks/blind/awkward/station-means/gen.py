import random
import sys

r = random.Random(int(sys.argv[1]))
n = r.randint(4, 16)
t = r.randint(30, 150)
print(n, f"{t / 10:.1f}")
for _ in range(n):
    print(r.choice(["ash", "birch", "cedar", "elm", "oak"]), f"{(t + r.randint(-8, 10)) / 10:.1f}")
