import math
p = [tuple(map(float, input().split())) for _ in range(int(input()))]
print(f"{sum(map(math.dist, p, p[1:])):.6f}")
