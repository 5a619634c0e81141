import random
import sys

r = random.Random(int(sys.argv[1]))
x = y = z = 0
while x == y == z == 0:
    w, x, y, z = (r.randint(-12, 12) for _ in range(4))
s = w * w + x * x + y * y + z * z
R = [
    [s - 2 * (y * y + z * z), 2 * (x * y - w * z), 2 * (x * z + w * y)],
    [2 * (x * y + w * z), s - 2 * (x * x + z * z), 2 * (y * z - w * x)],
    [2 * (x * z - w * y), 2 * (y * z + w * x), s - 2 * (x * x + y * y)],
]
for row in R:
    print(*(f"{e / s:.13f}" for e in row))
print(*(f"{r.uniform(-10, 10):.2f}" for _ in range(3)))
