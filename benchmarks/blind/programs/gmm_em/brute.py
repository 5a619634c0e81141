import numpy as np

n, k = map(int, input().split())
x = np.array(list(map(float, input().split())))[:, None]
mu = np.array(list(map(float, input().split())))
var = np.ones(k)
pi = np.full(k, 1 / k)
prev = -np.inf
iters = 0
while iters < 100:
    iters += 1
    logp = np.log(pi) - 0.5 * np.log(2 * np.pi * var) - (x - mu) ** 2 / (2 * var)
    norm = np.logaddexp.reduce(logp, axis=1)
    resp = np.exp(logp - norm[:, None])
    ll = norm.sum()
    nk = resp.sum(axis=0)
    pi = nk / n
    mu = (resp * x).sum(axis=0) / nk
    var = (resp * (x - mu) ** 2).sum(axis=0) / nk + 0.01
    if abs(ll - prev) < 1e-5:
        break
    prev = ll
print(f"{iters} {ll:.4f}")
for p, m, v in zip(pi, mu, var):
    print(f"{p:.4f} {m:.4f} {v:.4f}")
