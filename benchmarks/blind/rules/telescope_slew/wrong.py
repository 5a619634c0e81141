import math

n = int(input())
v = [tuple(map(float, input().split())) for _ in range(n)]
total = sum(math.acos(sum(p * q for p, q in zip(a, b))) for a, b in zip(v, v[1:]))
print(f"{math.degrees(total):.4f}")
