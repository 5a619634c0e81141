import math

n = int(input())
p = [tuple(map(int, input().split())) for _ in range(n)]


def area(i, j):
    (ax, ay), (bx, by), (x, y) = p[i], p[(i + 1) % n], p[j % n]
    return (bx - ax) * (y - ay) - (by - ay) * (x - ax)


j = 1
widths = []
for i in range(n):
    while area(i, j + 1) > area(i, j):
        j += 1
    widths.append(area(i, j) / math.dist(p[i], p[(i + 1) % n]))
print(f"{min(widths):.6f}")
