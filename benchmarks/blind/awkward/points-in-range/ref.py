import math

n, cx, cy, radius = map(float, input().split())
inside = []
for i in range(1, int(n) + 1):
    x, y = map(float, input().split())
    if math.sqrt((x - cx) ** 2 + (y - cy) ** 2) <= radius:
        inside.append(i)
print(len(inside))
print(*inside)
