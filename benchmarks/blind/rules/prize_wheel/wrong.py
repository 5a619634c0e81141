import math

pmf = {}
for _ in range(int(input())):
    x, p = input().split()
    pmf[int(x)] = float(p)
mean = sum(x * p for x, p in pmf.items())
var = sum(p * (x - mean) ** 2 for x, p in pmf.items())
print(f"{mean:.6f} {math.sqrt(var):.6f}")
