"""Gets each frequency from the one before, and takes whole turns off the angle."""

import math

n, d, base, pairing = input().split()
half = int(d) // 2
ratio = math.pow(float(base), -1 / half)
stride, distance = (2, 1) if pairing == "interleaved" else (1, half)
for _ in range(int(n)):
    position, *x = map(float, input().split())
    frequency = 1.0
    for a in range(0, half * stride, stride):
        angle = math.fmod(position * frequency, math.tau)
        c, s = math.cos(angle), math.sin(angle)
        x[a], x[a + distance] = c * x[a] - s * x[a + distance], c * x[a + distance] + s * x[a]
        frequency *= ratio
    print(*(f"{round(v, 4) + 0.0:.4f}" for v in x))
