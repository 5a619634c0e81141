import statistics
from fractions import Fraction

input()
a = [Fraction(s) for s in input().split()]
print(f"{float(statistics.mean(a)):.4f} {float(statistics.variance(a)):.8f}")
