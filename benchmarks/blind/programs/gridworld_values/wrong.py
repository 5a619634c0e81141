MOVES = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
SIDES = {"U": "LR", "D": "LR", "L": "UD", "R": "UD"}

R, C, gamma, slip, cost = input().split()
R, C, gamma, slip, cost = int(R), int(C), float(gamma), float(slip), float(cost)
grid = [list(input().strip()) for _ in range(R)]
V = {(r, c): {"G": 1.0, "X": -1.0, ".": 0.0}[grid[r][c]]
     for r in range(R) for c in range(C) if grid[r][c] != "#"}
free = [s for s in V if grid[s[0]][s[1]] == "."]


def after(s, a):
    return V.get((s[0] + MOVES[a][0], s[1] + MOVES[a][1]), V[s])


def q_value(s, a):
    return -cost + gamma * ((1 - slip) * after(s, a) + sum(slip / 2 * after(s, b) for b in SIDES[a]))


sweeps, delta = 0, float("inf")
while delta >= 1e-6:
    new = V
    delta = 0
    for s in free:
        best = max(q_value(s, a) for a in MOVES)
        delta = max(delta, abs(best - V[s]))
        new[s] = best
    V = new
    sweeps += 1
print(sweeps)
for r in range(R):
    cells = ["%.3f" % V[r, c] if (r, c) in V else "#" for c in range(C)]
    print(" ".join("0.000" if t == "-0.000" else t for t in cells))
for r, c in free:
    qs = {a: q_value((r, c), a) for a in MOVES}
    grid[r][c] = next(a for a in qs if qs[a] >= max(qs.values()) - 1e-9)
print("\n".join("".join(row) for row in grid))
