import random
import sys

r = random.Random(int(sys.argv[1]))
import math

n = r.randint(4, 10)
east, north = r.uniform(200000, 800000), r.uniform(1000000, 5900000)
direction = r.choice([-1, 1])
print(n)
for i in range(n):
    angle = direction * 2 * math.pi * (i + r.uniform(0, 0.6)) / n
    d = r.uniform(5, 40)
    print(f"{east + d * math.cos(angle):.2f} {north + d * math.sin(angle):.2f}")
