import sys, math
L = [l.split() for l in sys.stdin]
limit, names = int(L[0][1]), L[1]
def mass(keys):
    return math.fsum(keys.count(k) * math.log(keys.count(k)) for k in set(keys))
stack = [("root", 0, L[2:])]
while stack:
    tag, dep, R = stack.pop()
    y, n = [r[-1] for r in R], len(R)
    G = [(n * math.log(n) - mass(y) - mass([r[j] for r in R]) + mass([(r[j], r[-1]) for r in R])) / (n * math.log(2))
         for j in range(len(names))]
    if dep < limit and max(G) >= 1e-9:
        j = min(j for j, g in enumerate(G) if max(G) - g < 1e-9)
        print("%s%s: split %s %.4f" % ("  " * dep, tag, names[j], G[j]))
        stack += [(v, dep + 1, [r for r in R if r[j] == v]) for v in sorted({r[j] for r in R}, reverse=True)]
    else:
        c = max(sorted(y), key=y.count)
        print("%s%s: leaf %s %.4f" % ("  " * dep, tag, c, y.count(c) / n))
