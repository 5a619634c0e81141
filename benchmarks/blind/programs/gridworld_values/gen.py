import random, sys
r = random.Random(int(sys.argv[1]))
R, C = r.randint(2, 6), r.randint(3, 6)
print(R, C, round(r.uniform(0.6, 0.9), 3), r.choice([0.1, 0.2, 0.3]), round(r.uniform(0.01, 0.1), 3))
cells = ["G", "X", "."] + r.choices(".#X", [16, 3, 1], k=R * C - 3)
r.shuffle(cells)
for i in range(R):
    print("".join(cells[i * C:i * C + C]))
