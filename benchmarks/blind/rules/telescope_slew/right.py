import math

n = int(input())
v = [tuple(map(float, input().split())) for _ in range(n)]
total = math.fsum(2 * math.atan2(math.dist(a, b), math.dist(a, [-c for c in b])) for a, b in zip(v, v[1:]))
print(f"{math.degrees(total):.4f}")
