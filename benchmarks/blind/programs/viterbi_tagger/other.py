import sys
import numpy as np
L = [l.split() for l in sys.stdin]
S, V = map(int, L[0])
pi = np.array(L[3], float)
A = np.array(L[4:4 + S], float)
B = np.hstack([np.array(L[4 + S:4 + 2 * S], float), np.full((S, 1), 1e-3)])
for sent in L[5 + 2 * S:]:
    obs = [L[2].index(w) if w in L[2] else V for w in sent]
    hist = [pi * B[:, obs[0]]]
    for o in obs[1:]:
        hist.append((hist[-1][:, None] * A).max(0) * B[:, o])
    out, link = [], 1.0
    for h in hist[::-1]:
        v = h * link
        s = int(np.argmax(v >= v.max() * (1 - 1e-9)))
        out.insert(0, L[1][s])
        link = A[:, s]
    print(*out, "| %.4f" % np.log(hist[-1].max()))
