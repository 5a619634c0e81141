import math

n = int(input())
adj = {i: {} for i in range(1, n + 1)}
for _ in range(n - 1):
    u, v, w = input().split()
    adj[int(u)][int(v)] = adj[int(v)][int(u)] = float(w)
size = dict.fromkeys(adj, 1)
terms = []
for _ in range(n - 1):
    leaf = next(u for u in adj if len(adj[u]) == 1)
    parent, w = adj.pop(leaf).popitem()
    del adj[parent][leaf]
    terms.append(w * size[leaf] * (n - size[leaf]))
    size[parent] += size[leaf]
print(f"{math.fsum(terms) / math.comb(n, 2):.6f}")
