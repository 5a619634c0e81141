import json, math
c = json.loads(input())
x = c["x"]
d = len(x[0])
w = d // c["heads"]
Q, K, V = ([[math.fsum(a * b for a, b in zip(r, col)) for col in zip(*c[m])] for r in x] for m in ("wq", "wk", "wv"))
res = []
for i, r in enumerate(x):
    row = []
    for o in range(0, d, w):
        top, z, acc = -math.inf, 0.0, [0.0] * w
        for j in range(i + 1):
            s = sum(Q[i][t] * K[j][t] for t in range(o, o + w)) * w ** -0.5
            new = max(top, s)
            a, b = math.exp(top - new), math.exp(s - new)
            top, z = new, z * a + b
            acc = [u * a + b * v for u, v in zip(acc, V[j][o:o + w])]
        row += [u / z for u in acc]
    res.append([round(a + b, 3) or 0.0 for a, b in zip(row, r)])
print(res)
