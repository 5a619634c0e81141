n, m = map(int, input().split())
d = list(map(float, input().split()))
pairs = [[int(s) - 1 for s in input().split()] for _ in range(m)]
end = d[:]
for _ in range(n):
    for u, v in pairs:
        end[v] = max(end[v], end[u] + d[v])
print(" ".join("%.3f" % t for t in end))
