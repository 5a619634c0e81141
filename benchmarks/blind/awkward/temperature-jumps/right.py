from fractions import Fraction

t = Fraction(input().split()[1])
a = [Fraction(s) for s in input().split()]
print(sum(abs(y - x) > t for x, y in zip(a, a[1:])))
