import random
import sys

r = random.Random(int(sys.argv[1]))
while True:
    v = [r.randint(-100, 100) for _ in range(8)]
    if r.random() < 0.25:
        v[4] = v[6] = r.choice([0, v[4]])
    if abs((v[2] - v[0]) * (v[7] - v[5]) - (v[3] - v[1]) * (v[6] - v[4])) >= 50:
        break
print(*(f"{x / 10:.1f}" for x in v[:4]))
print(*(f"{x / 10:.1f}" for x in v[4:]))
