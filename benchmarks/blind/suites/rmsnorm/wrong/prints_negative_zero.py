# mistake: A small negative value is printed as -0.00.
import sys
import numpy as np


def show(v):
    top, bottom = abs(float(v)).as_integer_ratio()
    cents = (200 * top + bottom) // (2 * bottom)
    return "%s%d.%02d" % ("-" if v < 0 else "", cents // 100, cents % 100)


lines = [s.split() for s in sys.stdin]
m, n = int(lines[0][0]), int(lines[0][1])
gamma, beta = np.array(lines[1], float), np.array(lines[2], float)
for row in lines[3:3 + m]:
    l = int(row[0])
    for real in (np.float64, np.longdouble):  # the wider range is for rows that underflow
        eps, alpha = real(lines[0][2]), real(row[1])
        x, r = np.array([real(s) for s in row[2:]]).reshape(2, n)[:, :l]
        h = x + alpha * r
        energy = np.dot(h, h)
        rms = np.sqrt(energy / max(l, 1) + eps)
        if rms > 1e-140:
            break
    y = np.zeros(n)
    y[:l] = (h / rms if rms else h) * gamma[:l] + beta[:l]
    print(*map(show, y), "|", show(rms), "|", show(energy))
