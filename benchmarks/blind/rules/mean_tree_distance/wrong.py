n = int(input())
road = [[0.0] * n for _ in range(n)]
for _ in range(n - 1):
    u, v, w = input().split()
    u, v = int(u) - 1, int(v) - 1
    road[u][v] = road[v][u] = float(w)


def walk(u, parent, d):
    return d + sum(walk(v, u, d + road[u][v]) for v in range(n) if road[u][v] and v != parent)


print(f"{sum(walk(u, -1, 0.0) for u in range(n)) / (n * (n - 1)):.6f}")
