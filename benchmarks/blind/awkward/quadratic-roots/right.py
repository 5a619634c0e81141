import math

a, b, c = (round(float(s) * 10) for s in input().split())
d = b * b - 4 * a * c
if d < 0:
    print("no real roots")
else:
    q = -(b + math.copysign(math.sqrt(d), b)) / 2
    print("x={},{}".format(*sorted([q / a, c / q])))
