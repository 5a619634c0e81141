# mistake: The angle is reduced modulo two pi with pi cut to ten decimals.
import math


def show(v):
    s = "%.4f" % v
    return "0.0000" if s == "-0.0000" else s


n, d, base, pairing = input().split()
n, d, base = int(n), int(d), float(base)
for t in range(n):
    words = input().split()
    pos = int(words[0])
    x = [float(w) for w in words[1:]]
    y = [0.0] * d
    for i in range(d // 2):
        a, b = (2 * i, 2 * i + 1) if pairing == "interleaved" else (i, i + d // 2)
        angle = pos * base ** (-2 * i / d) % (2 * 3.1415926535)
        c, s = math.cos(angle), math.sin(angle)
        y[a] = x[a] * c - x[b] * s
        y[b] = x[a] * s + x[b] * c
    print(" ".join(map(show, y)))
