# mistake: adds 1e-12 to each probability before taking the logarithm
import math

t = float(input().split()[1])
e = [math.exp(float(s) / t) for s in input().split()]
print([math.log(x / sum(e) + 1e-12) for x in e])
