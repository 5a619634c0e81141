from fractions import Fraction

m, n = map(int, input().split())
M = [list(map(Fraction, input().split())) for _ in range(m)]
G = [[sum(r[i] * r[j] for r in M) for j in range(n + 1)] for i in range(n)]
for k in range(n):
    G[k] = [v / G[k][k] for v in G[k]]
    for i in range(n):
        if i != k:
            G[i] = [a - G[i][k] * b for a, b in zip(G[i], G[k])]
print(*(f"{float(row[n]):.6f}" for row in G))
