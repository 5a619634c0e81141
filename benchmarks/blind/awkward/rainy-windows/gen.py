import random
import sys

r = random.Random(int(sys.argv[1]))
n, k = r.randint(6, 20), r.randint(2, 5)
print(n, k, f"{r.randint(11 * k, 19 * k) / 10:.1f}")
print(*(f"{max(0, r.randint(-3, 30)) / 10:.1f}" for _ in range(n)))
