import math
n, t = input().split()
x = [float(v) / float(t) for v in input().split()]
m = max(x)
e = [math.exp(v - m) for v in x]
s = sum(e)
print(*(f"{v / s:.6f}" for v in e))
