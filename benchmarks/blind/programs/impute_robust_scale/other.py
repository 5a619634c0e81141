import sys
import numpy as np
head, *rows = sys.stdin.read().split()
A = np.array([r.replace("?", "nan").split(",") for r in rows], float)
gap = np.isnan(A)
A = np.where(gap, np.nanmedian(A, 0), A)
a, b = np.percentile(A, [25, 75], axis=0)
B = A.clip(2.5 * a - 1.5 * b, 2.5 * b - 1.5 * a)
for t in zip(head.split(","), gap.sum(0), (abs(A - B) > 1e-9).sum(0), B.mean(0), B.std(0, ddof=1)):
    print("%-8s%4d%4d%12.4f%12.4f" % t)
