import sys
import numpy as np
L = [l.split() for l in sys.stdin]
sigma, floor = map(float, L[0][1:])
c = np.array([l[0] for l in L[1:]])
B = np.array([l[1:] for l in L[1:]], float)
lo, hi, s = B[:, :2], B[:, 2:4], B[:, 4]
I = (np.minimum(hi[:, None], hi) - np.maximum(lo[:, None], lo)).clip(0).prod(2)
A = I.diagonal()
D = (I / (A[:, None] + A - I)) ** 2 * (c[:, None] == c)
sel, out = [], []
for _ in s:
    cur = s * np.exp(-D[sel].sum(0) / sigma)
    cur[sel] = -1
    i = int(cur.argmax())
    if cur[i] >= floor:
        sel.append(i)
        out.append("%d %s %.4f" % (i, c[i], cur[i]))
print(len(out), *out, sep="\n")
