import math

t = float(input().split()[1])
z = list(map(float, input().split()))
print([-math.log1p(math.fsum(math.exp((y - x) / t) for j, y in enumerate(z) if j != i))
       for i, x in enumerate(z)])
