import random, sys
r = random.Random(int(sys.argv[1]))
T, V, Q = r.randint(3, 15), r.randint(3, 6), r.randint(1, 6)
print(T, V, Q)
for _ in range(T):
    print(*("%.2f" % r.uniform(-4, 4) for _ in range(V)))
for _ in range(Q):
    print("".join(r.choices("abcde"[:V - 1], k=r.randint(1, 7))))
