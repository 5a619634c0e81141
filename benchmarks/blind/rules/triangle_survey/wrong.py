import math

for _ in range(int(input())):
    a, b, c = map(float, input().split())
    if a > b and a > c:
        a, c = c, a
    elif b > a and b > c:
        b, c = c, b
    angle = math.acos((a * a + b * b - c * c) / (2 * a * b))
    print(f"{a * b * math.sin(angle) / 2:.5f} {math.degrees(angle):.5f}")
