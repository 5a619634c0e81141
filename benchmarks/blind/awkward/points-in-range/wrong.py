# mistake: rounds the distance to one decimal before comparing it with R
import math

n, cx, cy, radius = map(float, input().split())
inside = []
for i in range(1, int(n) + 1):
    x, y = map(float, input().split())
    if round(math.hypot(x - cx, y - cy), 1) <= radius:
        inside.append(i)
print(len(inside))
print(*inside)
