import math
n, q, ell, sig, noise = map(float, input().split())
x, y, xq = ([float(t) for t in input().split()] for _ in range(3))
P = x + xq
C = [[sig * math.exp(-0.5 * ((a - b) / ell) ** 2) for b in P] for a in P]
m, ll = [0.0] * len(P), 0.0
for i, t in enumerate(y):  # condition on one observation at a time
    k, s, e = C[i], C[i][i] + noise, t - m[i]
    ll -= (e * e / s + math.log(math.tau * s)) / 2
    m = [a + b * e / s for a, b in zip(m, k)]
    C = [[c - a * b / s for c, b in zip(row, k)] for row, a in zip(C, k)]
print(f"{round(ll, 4) + 0.0:.4f}")
for i in range(len(x), len(P)):
    print(f"{round(m[i], 4) + 0.0:.4f} {math.sqrt(C[i][i]):.4f}")
