import math

a, b, c = map(float, input().split())
d = b * b - 4 * a * c
if d < 0:
    print("no real roots")
else:
    x1 = (-b - math.sqrt(d)) / (2 * a)
    x2 = (-b + math.sqrt(d)) / (2 * a)
    print(f"x={min(x1, x2)},{max(x1, x2)}")
