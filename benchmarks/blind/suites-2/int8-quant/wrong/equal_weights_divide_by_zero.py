# mistake: The case of equal weights is not handled, and divides by a step of 0.
import math
import sys

words = sys.stdin.read().split()
n, m, d = map(int, words[:3])
scale, zero = float(words[3]), int(words[4])
values = [float(t) for t in words[5:]]
x = [values[i * d:i * d + d] for i in range(n)]
w = [values[j * d:j * d + d] for j in range(n, n + m)]
low, high = min(map(min, w)), max(map(max, w))
step = (high - low) / 255
qx = [[max(-128, min(127, round(v / scale) + zero)) for v in row] for row in x]
qw = [[round((v - low) / step) - 128 for v in row] for row in w]
xd = [[(v - zero) * scale for v in row] for row in qx]
wd = [[(v + 128) * step + low for v in row] for row in qw]
squares = []
for i in range(n):
    print(*(sum((a - zero) * b for a, b in zip(qx[i], qw[j])) for j in range(m)))
    for j in range(m):
        error = math.fsum(a * b for a, b in zip(xd[i], wd[j])) - math.fsum(a * b for a, b in zip(x[i], w[j]))
        squares.append(error * error)
print("%.6f" % (math.fsum(squares) / (n * m)))
