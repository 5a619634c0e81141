import math
n = int(input())
x = list(map(float, input().split()))
s = math.sqrt(sum(v * v for v in x) / n + 1e-8)
print(*(f"{v / s:.6f}" for v in x))
