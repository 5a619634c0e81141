import random, sys
r = random.Random(int(sys.argv[1]))
A = {"sky": ["sun", "rain", "cloud"], "temp": ["hot", "mild", "cold"], "wind": ["weak", "strong"],
     "day": ["work", "free"], "air": ["dry", "damp"]}
names = r.sample(list(A), r.randint(2, 5))
n = r.randint(6, 50)
print(n, r.randint(1, 4))
print(*names)
for _ in range(n):
    row = [r.choice(A[a]) for a in names]
    s = sum(A[a].index(v) for a, v in zip(names[:2], row)) + r.gauss(0, 0.9)
    print(*row, "walk" if s < 1 else "read" if s < 2.2 else "sleep")
