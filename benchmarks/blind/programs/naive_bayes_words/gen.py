import random, sys
r = random.Random(int(sys.argv[1]))
words = "win cash offer meet report lunch goal match team sale free call plan score".split()
bias = {c: [r.random() ** 2 + 0.02 for _ in words] for c in ["spam", "work", "sport"][:r.randint(2, 3)]}
n, q = r.randint(4, 40), r.randint(1, 10)
print(n, q, r.choice([0.1, 0.5, 1, 2]))
for _ in range(n):
    c = r.choice(list(bias))
    print(c, *r.choices(words, bias[c], k=r.randint(1, 12)))
for _ in range(q):
    print(*r.choices(words + ["hello"], k=r.randint(1, 12)))
