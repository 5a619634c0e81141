import sys
import numpy as np
L = sys.stdin.read().splitlines()
n = int(L[0])
T = ["".join(c if c.isalpha() else " " for c in l.lower()).split() for l in L[1:n + 1] + L[n + 2:]]
vocab = sorted(set().union(*T[:n]))
M = np.array([[t.count(w) for w in vocab] for t in T], float)
idf = np.log1p(n) - np.log1p((M[:n] > 0).sum(0)) + 1
M = ((M > 0) + np.log(np.maximum(M, 1))) * idf
M /= np.maximum(np.linalg.norm(M, axis=1), 1e-30)[:, None]
for s in M[n:] @ M[:n].T:
    top = [i for i in np.argsort(-s.round(9), kind="stable")[:3] if s[i] > 0]
    print(*(["%d:%.4f" % (i + 1, s[i]) for i in top] or ["NO MATCH"]))
