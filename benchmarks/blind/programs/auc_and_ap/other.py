import sys
import numpy as np
a = np.array(sys.stdin.read().split()[1:], float).reshape(-1, 2)
s = a[:, 1]
p, q = s[a[:, 0] == 1], s[a[:, 0] == 0]
print(f"AUC {(np.sign(p[:, None] - q).mean() + 1) / 2:.6f}")
print(f"AP {np.mean([(p >= t).sum() / (s >= t).sum() for t in p]):.6f}")
f, t = max((2 * (p >= t).sum() / ((s >= t).sum() + len(p)), t) for t in s)
print(f"F1 {f:.6f} at {t:.2f}")
