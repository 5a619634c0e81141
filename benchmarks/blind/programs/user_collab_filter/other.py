import sys
import numpy as np
L = [l.replace("=", " ").split() for l in sys.stdin]
n, q, k = map(int, L[0])
U, asks = sorted(L[1:n + 1]), L[n + 1:]
names = [u[0] for u in U]
items = sorted({i for u in U for i in u[1::2]} | {a[1] for a in asks})
R = np.zeros((n, len(items)))
for row, u in zip(R, U):
    row[[items.index(i) for i in u[1::2]]] = [float(v) for v in u[2::2]]
M = R > 0
mu = R.sum(1) / M.sum(1)
C = (R - mu[:, None]) * M
N = C ** 2 @ M.T
S = C @ C.T / (np.sqrt(N * N.T) + 0.1)
np.fill_diagonal(S, 0)
for a, b in asks:
    u, j = names.index(a), items.index(b)
    nb = [v for v in np.argsort(-S[u].round(9), kind="stable") if M[v, j] and S[u, v] > 1e-9][:k]
    p = mu[u] + (np.average(C[nb, j], weights=S[u, nb]) if nb else 0)
    print(len(nb), float("%.4f" % np.clip(p, 1, 5)))
