from fractions import Fraction

h, e, m = map(Fraction, input().split())
heights = [h * e ** k for k in range(1, 60) if h * e ** k >= m]
print(len(heights))
for x in heights:
    print(f"{float(x):.3f}")
