import random
import sys

r = random.Random(int(sys.argv[1]))
mu, s = r.randint(-100, 100), r.randint(5, 30)
a = r.randint(mu - 6 * s, mu + 6 * s - 1)
b = r.randint(a + 1, min(a + 2 * s, mu + 6 * s))
print(*(f"{v / 10:.1f}" for v in (mu, s, a, b)))
