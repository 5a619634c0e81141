import math

for _ in range(int(input())):
    sides = [round(float(s) * 10) for s in input().split()]
    p = sum(sides)
    root = math.sqrt(p) * math.prod(math.sqrt(p - 2 * s) for s in sides)
    angle = math.atan2(root, sum(s * s for s in sides) - 2 * max(sides) ** 2)
    print(f"{root / 400:.5f} {math.degrees(angle):.5f}")
