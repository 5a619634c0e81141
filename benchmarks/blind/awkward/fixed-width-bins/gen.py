import random
import sys

r = random.Random(int(sys.argv[1]))
n, k, lo, w = r.randint(6, 20), r.randint(3, 7), r.randint(-50, 50), r.randint(2, 30)
print(n, k, f"{lo / 10:.1f} {w / 10:.1f}")
print(*(f"{r.randint(lo - 4, lo + k * w + 4) / 10:.1f}" for _ in range(n)))
