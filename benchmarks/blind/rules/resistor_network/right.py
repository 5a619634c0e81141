from itertools import permutations

n, m = map(int, input().split())
c = [[0.0] * (n + 1) for _ in range(n + 1)]
for _ in range(m):
    u, v, r = map(int, input().split())
    c[u][v] += 1 / r
    c[v][u] += 1 / r
for k in range(2, n):
    rest = [1] + list(range(k + 1, n + 1))
    scale = 1 / sum(c[k][i] for i in rest)
    for i, j in permutations(rest, 2):
        c[i][j] += c[i][k] * c[k][j] * scale
print(f"{1 / c[1][n]:.6f}")
