import math

n = int(input())
pts = [tuple(map(float, input().split())) for _ in range(n)]
best = math.inf
for (ax, ay), (bx, by) in zip(pts, pts[1:] + pts[:1]):
    length = math.hypot(bx - ax, by - ay)
    along = [(x * (ay - by) + y * (bx - ax)) / length for x, y in pts]
    best = min(best, max(along) - min(along))
print("%.6f" % best)
