import random, sys
r = random.Random(int(sys.argv[1]))
words = "data model loss tree graph deep net train test bias noise label batch layer token rank".split()
def line(pool, most):
    ws = r.choices(pool, k=r.randint(1, most))
    print(" ".join((w.title() if r.random() < 0.2 else w) + r.choice(["", "", "", ",", "."]) for w in ws))
n, q = r.randint(2, 25), r.randint(1, 6)
print(n)
for _ in range(n):
    line(words, 20)
print(q)
for _ in range(q):
    line(words + ["quark", "lemon", "violin"], 5)
