from fractions import Fraction

n, k = map(int, input().split())
a = [Fraction(s) for s in input().split()]
lo = min(a)
w = (max(a) - lo) / k
bins = [min((x - lo) // w, k - 1) for x in a]
for i in range(k):
    print(f"[{float(lo + i * w):.2f},{float(lo + (i + 1) * w):.2f}]:{bins.count(i)}")
