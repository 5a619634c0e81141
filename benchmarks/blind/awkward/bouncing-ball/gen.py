import random
import sys

r = random.Random(int(sys.argv[1]))
e = r.choice([50, 60, 70, 80, r.randint(30, 90), r.randint(30, 90)])
h = r.choice([r.randint(10, 200), 10 * r.randint(1, 20)])
print(f"{h / 10:.1f} {e / 100:.2f} {r.randint(1, 30) / 10:.1f}")
