import random, sys
r = random.Random(int(sys.argv[1]))
S, V = r.randint(2, 6), r.randint(3, 10)
words = r.sample("time flies like an arrow fruit the old man boats".split(), V)
def row(k):
    w = [r.random() + 0.05 for _ in range(k)]
    print(*("%.4f" % (x / sum(w)) for x in w))
print(S, V)
print(*"NOUN VERB DET ADJ ADV PREP".split()[:S])
print(*words)
for k in [S] * (S + 1) + [V] * S:
    row(k)
Q = r.randint(1, 8)
print(Q)
for _ in range(Q):
    print(*r.choices(words + ["zebra"], k=r.randint(1, 20)))
