import numpy as np
n, d = input().split()
n, d = int(n), float(d)
rows = sorted((a, b.split()) for a, b in (input().split(":") for _ in range(n)))
M = np.array([[a in out or not out for a, _ in rows] for _, out in rows], float)
G = d * M / M.sum(1)[:, None] + (1 - d) / n
v = np.ones(n) / n
for it in range(1, 10000):
    u, v = v, v @ G
    if np.linalg.norm(u - v, 1) < 1e-9:
        break
body = ", ".join('"%s": %r' % (a, float("%.5f" % x)) for (a, _), x in zip(rows, v))
print('{"iterations": %d, "ranks": {%s}}' % (it, body))
