import sys, math, heapq
t = iter(sys.stdin.read().split())
n, q, d, k = (int(next(t)) for _ in range(4))
data = [([float(next(t)) for _ in range(d)], next(t)) for _ in range(n)]
var = []
for col in zip(*(x for x, _ in data)):
    m = math.fsum(col) / n
    var.append(1 if min(col) == max(col) else math.fsum((v - m) ** 2 for v in col) / n)
for _ in range(q):
    z = [float(next(t)) for _ in range(d)]
    top = heapq.nsmallest(k, ((sum((a - b) ** 2 / v for a, b, v in zip(x, z, var)), i, c) for i, (x, c) in enumerate(data)))
    cls = sorted({c for _, _, c in top})
    w = [math.fsum(1 / (s ** 0.5 + 1e-3) for s, _, c in top if c == name) for name in cls]
    print(cls[w.index(max(w))], format(max(w) / math.fsum(w), ".4f"))
