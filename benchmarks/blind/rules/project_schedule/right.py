from graphlib import TopologicalSorter

n, m = map(int, input().split())
d = list(map(float, input().split()))
needs = {v: [] for v in range(1, n + 1)}
for _ in range(m):
    u, v = map(int, input().split())
    needs[v].append(u)
end = {}
for v in TopologicalSorter(needs).static_order():
    end[v] = d[v - 1] + max((end[u] for u in needs[v]), default=0.0)
print(*(f"{end[v]:.3f}" for v in needs))
