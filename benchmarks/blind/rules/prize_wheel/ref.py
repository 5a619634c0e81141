import math

n = int(input())
rows = [tuple(map(float, input().split())) for _ in range(n)]
mean = sum(x * p for x, p in rows)
var = sum(p * (x - mean) ** 2 for x, p in rows)
print("%.6f %.6f" % (mean, math.sqrt(var)))
