import math

t = float(input().split()[1])
z = [float(s) / t for s in input().split()]
log_sum = math.log(sum(math.exp(x) for x in z))
print([x - log_sum for x in z])
