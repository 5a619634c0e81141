import random
import sys

random.seed(int(sys.argv[1]))


def chain(points):
    out = []
    for x, y in points:
        while len(out) > 1:
            (ax, ay), (bx, by) = out[-2:]
            if (bx - ax) * (y - ay) - (by - ay) * (x - ax) > 0:
                break
            out.pop()
        out.append((x, y))
    return out[:-1]


hull = []
while len(hull) < 3:
    count = random.randint(3, 20)
    cloud = sorted({(random.randint(-50, 50), random.randint(-50, 50)) for _ in range(count)})
    hull = chain(cloud) + chain(cloud[::-1])
k = random.randrange(len(hull))
print(len(hull))
for x, y in hull[k:] + hull[:k]:
    print(x, y)
