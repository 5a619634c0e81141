import numpy as np
T, V, Q = map(int, input().split())
Z = np.array([input().split() for _ in range(T)], float)
Z -= np.logaddexp.reduce(Z, 1)[:, None]
add = np.logaddexp
for _ in range(Q):
    w = input().strip()
    y = np.array([ord(c) - 96 for c in w])
    blank, letter = np.full((2, len(w) + 1), -np.inf)
    blank[0] = 0
    differs = y != np.r_[0, y[:-1]]
    for z in Z:
        enter = add(blank[:-1], np.where(differs, letter[:-1], -np.inf))
        blank, letter = add(blank, letter) + z[0], np.r_[-np.inf, add(letter[1:], enter) + z[y]]
    s = add(blank[-1], letter[-1])
    print(w, "impossible" if np.isinf(s) else "%.5f" % -s)
