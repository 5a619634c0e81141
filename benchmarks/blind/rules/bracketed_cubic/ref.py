import math

for _ in range(int(input())):
    a, b, lo, hi = map(int, input().split())
    s = math.sqrt(a / 3)
    print("%.7f" % (2 * s * math.sinh(math.asinh(-b / (2 * s**3)) / 3)))
