import sys, math
rows = [list(map(float, l.split())) for l in sys.stdin]
n, d, c, pc = map(int, rows[0])
X, W = rows[1:n + 1], rows[n + 1:]
imp = {j: math.hypot(*(x[j] for x in X)) * math.fsum(map(abs, W[j])) for j in range(d)}
for _ in range(max(d * pc // 100, pc > 0)):
    del imp[min(imp, key=imp.get)]
print(*([j for j in range(d) if j not in imp] or ["none"]))
for x in X:
    z = [math.fsum(x[j] * W[j][k] for j in imp) for k in range(c)]
    m = max(z)
    print(z.index(m), "%g" % round(1 / math.fsum(math.exp(v - m) for v in z), 4))
