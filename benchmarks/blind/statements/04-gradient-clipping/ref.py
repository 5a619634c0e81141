import math
g = list(map(float, input().split(",")))
c = float(input())
norm = math.hypot(*g)
s = c / norm if norm > c else 1
print(f"{norm:.4f}")
print(",".join(f"{v * s:.4f}" for v in g))
