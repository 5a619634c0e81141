n, k = map(int, input().split())
x = list(map(int, input().split()))
c = list(map(int, input().split()))
g = [[] for _ in c]
for v in x:
    g[min(range(k), key=lambda j: abs(v - c[j]))].append(v)
for j, a in enumerate(g):
    print(f"Cluster {j + 1}: {sum(a) / len(a) if a else c[j]:.2f}")
