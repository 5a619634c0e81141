import math

n, g = input().split()
n, g = int(n), float(g)
p = [int(s) - 1 for s in input().split()]
w = list(map(float, input().split()))
for start in range(n):
    unused = set(range(n)) - {start}
    cycle = [start]
    while p[cycle[-1]] != start:
        unused.remove(p[cycle[-1]])
        cycle.append(p[cycle[-1]])
    lap = math.fsum(w[i] * g**t for t, i in enumerate(cycle))
    print(f"{lap / (1 - g ** len(cycle)):.4f}")
