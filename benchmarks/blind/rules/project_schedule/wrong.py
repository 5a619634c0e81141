n, m = map(int, input().split())
d = list(map(float, input().split()))
needs = [[] for _ in range(n)]
for _ in range(m):
    u, v = map(int, input().split())
    needs[v - 1].append(u - 1)
end = [0.0] * n
for _ in range(n - 1):
    end = [d[v] + max((end[u] for u in needs[v]), default=0.0) for v in range(n)]
print(*(f"{t:.3f}" for t in end))
