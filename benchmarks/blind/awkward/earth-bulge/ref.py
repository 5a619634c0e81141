import math

radius, s = map(float, input().split())
half = s / (2 * radius)
print(f"sagitta={radius * (1 - math.cos(half)):.6e}")
print(f"excess={s - 2 * radius * math.sin(half):.6e}")
