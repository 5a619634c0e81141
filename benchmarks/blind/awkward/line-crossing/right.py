from fractions import Fraction


def line():
    x1, y1, x2, y2 = map(Fraction, input().split())
    return y2 - y1, x1 - x2, x1 * y2 - x2 * y1


a, b, e = line()
c, d, f = line()
det = a * d - b * c
print(f"P=({float((e * d - b * f) / det):.4f},{float((a * f - e * c) / det):.4f})")
