n = int(input())
d = [[0.0 if i == j else float("inf") for j in range(n)] for i in range(n)]
for _ in range(n - 1):
    u, v, w = input().split()
    u, v = int(u) - 1, int(v) - 1
    d[u][v] = d[v][u] = float(w)
for k in range(n):
    for i in range(n):
        for j in range(n):
            d[i][j] = min(d[i][j], d[i][k] + d[k][j])
print("%.6f" % (sum(map(sum, d)) / (n * (n - 1))))
