from fractions import Fraction

for _ in range(int(input())):
    h, m, f = map(Fraction, input().split())
    print(f"{float(round((5 * h + 7 * m + 8 * f) / 20, 1)):.1f}")
