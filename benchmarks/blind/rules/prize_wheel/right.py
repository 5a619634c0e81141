import math
from itertools import combinations

n = int(input())
rows = [tuple(map(float, input().split())) for _ in range(n)]
base = rows[0][0]
mean = base + math.fsum((x - base) * p for x, p in rows)
var = math.fsum(p * q * (x - y) ** 2 for (x, p), (y, q) in combinations(rows, 2))
print(f"{mean:.6f} {math.sqrt(var):.6f}")
