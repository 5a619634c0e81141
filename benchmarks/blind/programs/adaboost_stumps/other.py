import math
n, d, T = map(int, input().split())
R = [list(map(int, input().split())) for _ in range(n)]
w, loss = [1 / n] * n, 1.0
for _ in range(T):
    cand = []
    for j in range(d):
        order = sorted(range(n), key=lambda i: R[i][j])
        e = math.fsum(v for v, r in zip(w, R) if r[d] == 1)
        for a, b in zip(order, order[1:]):
            e -= w[a] * R[a][d]
            if R[a][j] < R[b][j]:
                t = (R[a][j] + R[b][j]) / 2
                cand += [(e, j, t, 1), (1 - e, j, t, -1)]
    low = min(cand)[0]
    e, j, t, s = next(c for c in cand if c[0] - low <= 1e-10)
    f = math.sqrt(1 / max(e, 1e-6) - 1)
    w = [v / f if (s if r[j] <= t else -s) == r[d] else v * f for v, r in zip(w, R)]
    z = math.fsum(w)
    w = [v / z for v in w]
    loss *= z
    print(j, t, s, f"{abs(math.log(f)):.4f}")
print(f"loss {loss:.5f}")
