import math

for _ in range(int(input())):
    a, b, c = sorted(map(float, input().split()))
    s = (a + b + c) / 2
    area = math.sqrt(s * (s - a) * (s - b) * (s - c))
    print("%.5f %.5f" % (area, math.degrees(math.acos((a * a + b * b - c * c) / (2 * a * b)))))
