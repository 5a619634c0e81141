# mistake: An angle below 0.02 is given a cosine of 1 and itself as its sine.
import math
import sys


def show(v):
    text = "%.4f" % v
    return "0.0000" if text == "-0.0000" else text


words = sys.stdin.read().split()
n, d, base, pairing = int(words[0]), int(words[1]), float(words[2]), words[3]
for t in range(n):
    line = words[4 + t * (d + 1):4 + (t + 1) * (d + 1)]
    position = int(line[0])
    x = [float(v) for v in line[1:]]
    y = x[:]
    for i in range(d // 2):
        a, b = (2 * i, 2 * i + 1) if pairing == "interleaved" else (i, i + d // 2)
        angle = position * base ** (-2 * i / d)
        cos, sin = (1.0, angle) if angle < 0.02 else (math.cos(angle), math.sin(angle))
        y[a] = x[a] * cos - x[b] * sin
        y[b] = x[a] * sin + x[b] * cos
    print(*map(show, y))
