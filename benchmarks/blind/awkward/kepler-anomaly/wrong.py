# mistake: runs only 25 iterations, too few for a large eccentricity
import math

e, m = map(float, input().split())
x = m
for _ in range(25):
    x = m + e * math.sin(x)
print(x)
