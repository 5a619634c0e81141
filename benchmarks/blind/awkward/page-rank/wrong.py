# mistake: a page without links jumps only to the other pages
n, m, d = input().split()
n, m, d = int(n), int(m), float(d)
links = [[] for _ in range(n)]
for _ in range(m):
    u, v = map(int, input().split())
    links[u - 1].append(v - 1)
rank = [1 / n] * n
for _ in range(500):
    new = [(1 - d) / n] * n
    for u in range(n):
        targets = links[u] or [v for v in range(n) if v != u]
        for v in targets:
            new[v] += d * rank[u] / len(targets)
    rank = new
print(*(f"{x:.8f}" for x in rank))
