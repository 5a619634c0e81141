import random, sys
r = random.Random(int(sys.argv[1]))
n, d, q = r.randint(8, 60), r.randint(1, 4), r.randint(1, 8)
print(n, d, q, r.choice([0.1, 0.5, 1, 5]))
w = [r.uniform(-2, 2) for _ in range(d)]
for i in range(n + q):
    x = [round(r.uniform(-3, 3), 3) for _ in range(d)]
    y = int(sum(a * b for a, b in zip(w, x)) + r.gauss(0.3, 1.5) > 0)
    print(*x, *([y] if i < n else []))
