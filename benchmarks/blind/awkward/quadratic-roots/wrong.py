# mistake: approximates the roots by -b/a and -c/b when b^2 is over 1000 times |4ac|
import math

a, b, c = map(float, input().split())
d = b * b - 4 * a * c
if d < 0:
    print("no real roots")
else:
    x1 = (-b - math.sqrt(d)) / (2 * a)
    x2 = (-b + math.sqrt(d)) / (2 * a)
    if b * b > 1000 * abs(4 * a * c):
        x1, x2 = -b / a, -c / b
    print(f"x={min(x1, x2)},{max(x1, x2)}")
