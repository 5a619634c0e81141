import math
input()
c = [v for v in map(int, input().split()) if v]
s = sum(c)
print(f"{sum(v / s * math.log2(s / v) for v in c):.5f}")
