# mistake: rounds up wall by wall, so leftover paint is never reused
import math
from fractions import Fraction

n, cover = input().split()
cover = Fraction(cover)
areas = [math.prod(map(Fraction, input().split())) for _ in range(int(n))]
tins = sum(math.ceil(a / cover) for a in areas)
print(f"tins={tins} spare={float(tins * cover - sum(areas)):.2f}m2")
